"""Alerts reach local mock servers."""

import email
import email.policy
import json
import time

import pytest
from aiosmtpd.controller import Controller
from apprise.plugins.slack import NotifySlack

from support.faults import CONFLICT
from support.mocks import webhook
from thetamart.runtime import alerts


@pytest.fixture
def mailbox(free_port):
    messages = []

    class Handler:
        async def handle_DATA(self, server, session, envelope):
            messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    controller = Controller(Handler(), hostname="127.0.0.1", port=free_port)
    controller.start()
    yield free_port, messages
    controller.stop()


def test_a_failed_check_sends_one_alert_to_each_channel_and_survives_a_failed_delivery(built, mailbox):
    built = built.recording()
    mail_port, messages = mailbox
    with (
        webhook() as (port, hooks),
        webhook(tls=True) as (teams_port, cards),
        webhook([500] * 9) as (broken, tries),
    ):
        addresses = [
            f"json://127.0.0.1:{port}/hook",
            f"workflows://127.0.0.1:{teams_port}/flow1/signature1?verify=no",
            f"mailto://127.0.0.1:{mail_port}?from=thetamart@example.org&to=exams@example.org",
            f"json://127.0.0.1:{broken}/secret-path",
            "nonsense",
        ]
        environment = {alerts.VARIABLE: " ".join(addresses)}
        built.dbt("build", env=environment)
        assert not hooks
        built.execute(CONFLICT)
        output = built.dbt("build", env=environment, ok=False)
        built.dbt("compile", "--select", "thetamart__runs", env=environment)

    assert (len(hooks), len(cards), len(messages), len(tries)) == (1, 1, 1, 1 + alerts.RETRIES)
    for text in (
        hooks[0]["message"],
        json.dumps(cards[0]).replace("\\", ""),
        messages[0].get_body(["plain"]).get_content(),
    ):
        for part in (
            "conflicting_copies",
            "math-1403",
            "math-physics",
            "2 rows",
            "thetamart_work.assert_thetamart__conf",
        ):
            assert part in text
    assert "copies of one answer disagree" in output
    assert "The alert to address 4 " in output
    assert "Address 5 " in output
    assert "secret-path" not in output + (built.folder / "logs" / "dbt.log").read_text()


def test_a_failed_expectation_sends_an_alert(built):
    built.execute("truncate raw.exams, raw.questions, raw.requests, raw.responses, raw.lesson_scores")
    with webhook() as (port, hooks):
        built.dbt("build", env={alerts.VARIABLE: f"json://127.0.0.1:{port}"}, ok=False)
    assert ["responses.not_empty" in hook["message"] for hook in hooks] == [True]


def test_slack_gets_users_text_as_text_after_a_retry(monkeypatch):
    with webhook([503]) as (port, posts):
        # Slack's host is not part of its address, so the mock takes its place here.
        monkeypatch.setattr(NotifySlack, "webhook_url", f"http://127.0.0.1:{port}")
        monkeypatch.setenv(alerts.VARIABLE, "slack://T0000/B0000/token0000")
        assert alerts.send_alert("failed", "Exam <!channel> *june*") == []
    assert len(posts) == 2
    assert posts[1]["attachments"][0]["text"] == "Exam ‹!channel› *june*"
    assert posts[1]["mrkdwn"] is False


def test_a_silent_service_is_given_up_on(monkeypatch):
    monkeypatch.setattr(alerts, "DEADLINE_SECONDS", 0.5)
    with webhook(silent=True) as (port, _):
        monkeypatch.setenv(alerts.VARIABLE, f"json://127.0.0.1:{port}?rto=60")
        started = time.monotonic()
        (problem,) = alerts.send_alert("failed", "body")
        assert time.monotonic() - started < 30
    assert "was not delivered" in problem
