"""The web server's settings."""

worker_class = "gthread"
threads = 4
preload_app = True
keepalive = 5
graceful_timeout = 3
loglevel = "warning"
control_socket_disable = True
limit_request_line = 8190
