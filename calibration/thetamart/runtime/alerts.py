"""Sends one alert about a failed build to every configured address."""

import os

# dbt scrubs variables with this prefix from its logs, and never renders them into artifacts.
VARIABLE = "DBT_ENV_SECRET_THETAMART_ALERT_URLS"
RETRIES = 2
DEADLINE_SECONDS = 30
# Slack reads <!channel> and <url|text> even in plain text.
_INERT = str.maketrans("<>", "‹›")


def send_alert(title: str, body: str) -> list[str]:
    """Returns what could not be delivered. Addresses are secrets, so they are named by position."""
    addresses = os.environ.get(VARIABLE, "").split()
    if not addresses:
        return []
    import apprise

    asset = apprise.AppriseAsset(default_service_retry=RETRIES, app_id="thetamart", app_desc="thetamart")
    asset.image_url_mask = asset.image_url_logo = ""  # or readers' clients would fetch a logo
    sender, problems = apprise.Apprise(asset=asset), []
    for position, address in enumerate(addresses, 1):
        if not sender.add(address, tag=f"address{position}"):
            problems.append(f"Address {position} of {VARIABLE} is not an Apprise URL, so it got no alert.")
    outcome = sender.notify(
        body.translate(_INERT),
        title.translate(_INERT),
        notify_type=apprise.NotifyType.FAILURE,
        body_format=apprise.NotifyFormat.TEXT,
        timeout=DEADLINE_SECONDS,
    )
    return problems + [
        f"The alert to address {result.tag[0].removeprefix('address')} of {VARIABLE} ({result.name}) was not "
        "delivered. Check the address and the service."
        for result in outcome
        if not result
    ]
