"""Item response models: arrays and frames in and out, no SQL and no files."""
