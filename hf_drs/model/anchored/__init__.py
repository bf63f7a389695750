"""The anchored model, which points at the sentence instead of spelling its DRS."""
