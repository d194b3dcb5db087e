"""The mail relay's health: whose fault a failing mail is, and pacing what is sent."""
