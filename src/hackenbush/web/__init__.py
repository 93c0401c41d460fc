"""The app in a browser: a server that runs one guest's app, in a process, for each visitor."""
