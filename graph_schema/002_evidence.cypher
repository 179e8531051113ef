CREATE CONSTRAINT source_key IF NOT EXISTS FOR (s:Source) REQUIRE (s.namespace, s.id) IS UNIQUE;
CREATE INDEX source_analysis IF NOT EXISTS FOR (s:Source) ON (s.analysis);
CREATE INDEX source_kind IF NOT EXISTS FOR (s:Source) ON (s.namespace, s.kind, s.created_at);

CREATE CONSTRAINT passage_key IF NOT EXISTS FOR (p:Passage) REQUIRE (p.namespace, p.id) IS UNIQUE;
CREATE FULLTEXT INDEX passage_terms IF NOT EXISTS FOR (p:Passage) ON EACH [p.scope, p.terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};

CREATE CONSTRAINT evidence_key IF NOT EXISTS FOR (e:Evidence) REQUIRE (e.namespace, e.id) IS UNIQUE;
