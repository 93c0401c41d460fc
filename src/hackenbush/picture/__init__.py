"""Where joints and stones stand, for the screen and for SVG."""
