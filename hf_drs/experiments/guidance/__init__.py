"""The SkeletonScore paper's experiment, with COUNTER for SMatch and our parsers for TRIPS."""
