"""Drawing a layout, as terminal cells, or as a figure in SVG or TikZ."""
