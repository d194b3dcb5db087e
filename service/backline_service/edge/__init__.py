"""What `backline serve` puts between uvicorn's event loop and Flask's few threads.

Whatever takes as long as a client likes happens on the loop: reading a body, and waiting for a
match to change. A thread is used only for a whole request, so slow clients can't use them up.
"""
