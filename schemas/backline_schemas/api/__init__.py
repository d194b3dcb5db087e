"""The bodies of the JSON API, as marshmallow schemas."""
