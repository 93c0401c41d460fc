"""A file a screen. All but the game's own are imported when first opened."""
