"""A callback plugin that prints one line of JSON for each task: its name, and each host's status."""

import json

from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "stdout"
    CALLBACK_NAME = "trace"

    def __init__(self):
        super().__init__()
        self.tasks = []

    def v2_playbook_on_task_start(self, task, is_conditional=False):
        self.tasks.append({"task": task.get_name(), "action": task.action, "hosts": {}})

    v2_playbook_on_handler_task_start = v2_playbook_on_task_start

    def note(self, result, status):
        self.tasks[-1]["hosts"][result.host.name] = {"status": status, "msg": str(result.result.get("msg", ""))}

    def v2_runner_on_ok(self, result):
        self.note(result, "changed" if result.is_changed() else "ok")

    def v2_runner_on_failed(self, result, ignore_errors=False):
        self.note(result, "failed")

    def v2_runner_on_skipped(self, result):
        self.note(result, "skipped")

    def v2_runner_on_unreachable(self, result):
        self.note(result, "unreachable")

    def v2_playbook_on_stats(self, stats):
        for task in self.tasks:
            print(json.dumps(task))
