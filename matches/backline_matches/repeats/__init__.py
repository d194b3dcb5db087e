"""Making a request or a form safe to send twice."""
