"""Pictures of a position: its layout, drawn in terminal cells or as a figure in SVG or TikZ."""
