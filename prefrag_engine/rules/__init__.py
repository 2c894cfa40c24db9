"""One file a rule: its code, explanation, examples, check and fix. `registry` lists them."""
