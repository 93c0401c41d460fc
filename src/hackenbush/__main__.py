from hackenbush.cli import main

main()
