import neo4j
import pytest

from app.runtime.chroma_server import chroma_answers


def test_neo4j_answers_its_password_and_no_other(servers):
    with neo4j.GraphDatabase.driver(servers.neo4j_url, auth=(servers.neo4j_user, servers.neo4j_password)) as driver:
        assert driver.execute_query("RETURN 1 AS one").records[0]["one"] == 1
    with neo4j.GraphDatabase.driver(servers.neo4j_url) as driver, pytest.raises(neo4j.exceptions.AuthError):
        driver.execute_query("RETURN 1")


def test_chroma_answers_a_real_query(servers):
    assert chroma_answers(servers.chroma_url, servers.chroma_token)
