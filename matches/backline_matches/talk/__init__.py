"""Table talk and band names: lines, mentions, muting, reports and removal."""
