"""What a page costs to load."""


def first_load(page, address):
    """The bytes on the wire of each request that an uncached load makes, headers included, by address."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.setCacheDisabled", {"cacheDisabled": True})
    addresses, sizes = {}, {}
    session.on("Network.requestWillBeSent", lambda e: addresses.update({e["requestId"]: e["request"]["url"]}))
    session.on("Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]}))
    # Browsers offer Brotli only to HTTPS and localhost, so a phone on a home network gets gzip.
    page.set_extra_http_headers({"Accept-Encoding": "gzip"})
    page.goto(address)
    page.evaluate("document.fonts.ready")
    if page.locator("#connection").count():
        page.get_by_text("Live", exact=True).wait_for()
    session.detach()
    return {url: sizes.get(request, 0) for request, url in addresses.items()}
