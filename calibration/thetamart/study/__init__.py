"""The equal-N study: which lessons are sampled at which size, and which people each sample holds."""
