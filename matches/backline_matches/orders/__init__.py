"""Answers given ahead: plans, and the questions that are asked ahead."""
