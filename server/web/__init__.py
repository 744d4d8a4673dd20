"""The way in for browsers: pages made on the server from the shared model."""
