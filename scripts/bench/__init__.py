"""`make bench`: the product's speed, beside its peer or its baseline."""
