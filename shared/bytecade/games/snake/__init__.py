"""A snake that chases mice."""
