"""Who a text's pronouns, repeated names and definite descriptions refer to."""
