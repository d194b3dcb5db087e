"""A person across their matches: account, sign-in, keys, mail settings, lists and vacation."""
