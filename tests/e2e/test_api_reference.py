"""`/docs` in Chromium, at a phone's width."""

from playwright.sync_api import expect

from tests.harness.showcase import scrolls_sideways


def test_it_shows_every_operation_on_a_phone_from_our_own_files_and_sends_one(site, phone, spec):
    page, responses = phone(), []
    page.on("response", lambda response: responses.append(response))
    items = [*spec["paths"].values(), *spec["webhooks"].values()]
    operations = [each for item in items for key, each in item.items() if key != "parameters"]

    with site.serving() as base:
        page.goto(f"{base}/docs")
        expect(page.locator(".opblock")).to_have_count(sum(len(o["tags"]) for o in operations))
        expect(page.locator(".opblock").first).to_contain_text("/v1/device/code")
        page.locator("[id$=makeMove] .opblock-summary-control").last.click()
        expect(page.locator(".responses-table").last).to_contain_text("bad-signature")
        assert not scrolls_sideways(page)

        health = page.locator("[id$=getHealth]")
        for control in (".opblock-summary-control", ".try-out__btn", ".execute"):
            health.locator(control).click()
        expect(page.locator(".live-responses-table")).to_contain_text('"status": "ok"')
        assert {(r.url.startswith(f"{base}/"), r.status) for r in responses} == {(True, 200)}


def test_without_javascript_it_links_to_the_spec(site, phone):
    page = phone(java_script_enabled=False)

    with site.serving() as base:
        page.goto(f"{base}/docs")

        expect(page.locator("main a")).to_have_attribute("href", "/openapi.yaml")
