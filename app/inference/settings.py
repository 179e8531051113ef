"""Which models to use. They are part of the product's settings, under the same names."""

from pydantic import BaseModel, ConfigDict

FITTED_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
"""The weights that find secrets and compare memories were fitted to this one, whichever makes the vectors."""


class ModelSettings(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    embedding_model: str = FITTED_EMBEDDER
    """A Hugging Face name or a folder. Changing it rebuilds the vectors."""
    reranking_model: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    """The cross-encoder that orders English passages and search results."""
    english_nli_model: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    """Compares English claims with a knowledge base's statements."""
    passage_nli_model: str = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
    """Judges claims against passages and pages. The shipped confidence curves were fitted to this one."""
    relation_model: str = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
    """Compares memories with each other. The shipped weights fit only this one, or a folder with a copy of it."""
    multilingual_nli_model: str = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
    """Judges Chinese, and across languages."""
    privacy_model: str = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
    """Reads for the privacy gate. The shipped weights fit only this one, or a folder with a copy of it."""

    def hub_models(self) -> list[str]:
        """All that set-up has to download."""
        judges = [self.english_nli_model, self.passage_nli_model, self.relation_model, self.multilingual_nli_model]
        fitted = [self.privacy_model, FITTED_EMBEDDER]
        return list(dict.fromkeys([self.embedding_model, self.reranking_model, *judges, *fitted]))
