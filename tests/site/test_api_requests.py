def test_a_download_serves_a_client_that_accepts_only_its_type(cast, paper, api_of):
    url = f"/api/v1/papers/{paper.pk}/original/"
    assert api_of(cast.owner).get(url, HTTP_ACCEPT="application/pdf").status_code == 200


def test_endlessly_nested_json_is_refused(cast, api_of):
    reply = api_of(cast.owner).post(
        "/api/v1/collections/", "[" * 100_000, content_type="application/json"
    )
    assert (reply.status_code, reply.json()) == (400, {"detail": "The JSON is nested too deeply."})
