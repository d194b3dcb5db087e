"""Mail in: collecting, reading and answering replies and bounces."""
