"""A CPU renderer: parts become quads, light is baked on them once, and a camera samples them."""
