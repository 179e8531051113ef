// `lookup` holds a digest of the namespace with each form of the entity's names. No other index reads into a list.
CREATE FULLTEXT INDEX entity_lookup IF NOT EXISTS FOR (e:Entity) ON EACH [e.lookup]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
