"""What pages, downloads and the API show, made ready for a template, a script or a file."""
