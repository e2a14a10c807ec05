"""Find the words that a kit's lists lack. Start at `suggestions`."""
