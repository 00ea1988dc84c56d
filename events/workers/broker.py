"""The Celery app, on Redis or on the data folder."""

from celery import Celery

from events.settings import Settings

CATCH_UP = "rollbook.catch_up"


def celery_app(settings: Settings) -> Celery:
    app = Celery("rollbook", set_as_current=False, fixups=[])
    app.conf.update(
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_prefetch_multiplier=0,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
    )
    if settings.redis:
        app.conf.update(broker_url=settings.redis)
        app.conf.broker_transport_options = {
            "socket_connect_timeout": 2,
            "socket_timeout": 5,
            "max_retries": 0,
        }
    else:
        queue = settings.data / "queue"
        queue.mkdir(mode=0o700, exist_ok=True)
        app.conf.update(broker_url="filesystem://localhost")
        app.conf.broker_transport_options = {
            "data_folder_in": str(queue),
            "data_folder_out": str(queue),
            "control_folder": str(settings.data / "queue-control"),
            "polling_interval": 0.05,
        }
    return app
