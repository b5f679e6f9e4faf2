"""ShareGPT rows, and the files with which LLaMA-Factory trains on them."""

import json
import math
import re
from dataclasses import dataclass
from typing import Any

import yaml

from apps.datasets.formats.samples import Sample
from apps.trajectories.dialects import Dialect

DATA_FILE = "train.jsonl"
# Trainers count these as media, tokenizers as control tokens, and neither has a way to escape them.
RESERVED = re.compile(r"<(image|video|audio|\|\w+\|)>")
MODELS = {
    "qwen3vl": ("Qwen/Qwen3-VL-8B-Instruct", "qwen3_vl_nothink"),
    "qwen25vl": ("Qwen/Qwen2.5-VL-7B-Instruct", "qwen2_vl"),
    "qwen35": ("Qwen/Qwen3.5-9B", "qwen3_5_nothink"),
}
PAPER_CUTOFF = 32_768
TEMPLATE_TOKENS = 64


def row(sample_id: str, sample: Sample) -> tuple[dict[str, Any], bool]:
    """The row, and whether its text had to be rewritten. Every row has the same keys and types."""
    (user, in_user), (reply, in_reply) = (RESERVED.subn(r"[\1]", text) for text in (sample.user, sample.reply))
    messages = [
        {"role": "system", "content": sample.system},
        {"role": "user", "content": user + "<image>" * len(sample.pictures)},
        {"role": "assistant", "content": reply},
    ]
    images = [picture.path for picture in sample.pictures]
    box = json.dumps(sample.box) if sample.box else ""
    return {"id": sample_id, "messages": messages, "images": images, "bbox": box}, bool(in_user or in_reply)


@dataclass
class Extent:
    """The largest image and an upper bound on the longest row: a token covers at least one byte of text."""

    dialect: Dialect
    tokens: int = 0
    pixels: int = 0

    def add(self, sample: Sample) -> None:
        text = sum(len(part.encode()) for part in (sample.system, sample.user, sample.reply))
        images = sum(self.dialect.image_tokens(picture.size) + 2 for picture in sample.pictures)
        self.tokens = max(self.tokens, text + images + TEMPLATE_TOKENS)
        self.pixels = max(self.pixels, *(math.prod(picture.size) for picture in sample.pictures))


def training_files(name: str, extent: Extent) -> dict[str, str]:
    roles = {f"{role}_tag": role for role in ("system", "user", "assistant")}
    entry = {
        "file_name": DATA_FILE,
        "formatting": "sharegpt",
        "columns": {"messages": "messages", "images": "images"},
        "tags": {"role_tag": "role", "content_tag": "content", **roles},
    }
    model, template = MODELS[extent.dialect.name]
    config = {
        "model_name_or_path": model,
        "template": template,
        "dataset": name,
        "dataset_dir": ".",
        "cutoff_len": max(PAPER_CUTOFF, math.ceil(extent.tokens / 1024) * 1024),
        "image_max_pixels": max(extent.pixels, extent.dialect.max_pixels),
        "stage": "sft",
        "do_train": True,
        "finetuning_type": "full",
        "freeze_vision_tower": True,
        "freeze_multi_modal_projector": True,
        "deepspeed": "deepspeed.json",
        "per_device_train_batch_size": 1,
        "gradient_accumulation_steps": 4,
        "learning_rate": 1e-5,
        "lr_scheduler_type": "cosine",
        "warmup_ratio": 0.03,
        "num_train_epochs": 3,
        "bf16": True,
        "output_dir": f"saves/{name}",
        "save_strategy": "epoch",
        "logging_steps": 10,
    }
    automatic = (
        "train_batch_size",
        "train_micro_batch_size_per_gpu",
        "gradient_accumulation_steps",
        "gradient_clipping",
    )
    zero3 = dict.fromkeys(automatic, "auto") | {
        "bf16": {"enabled": "auto"},
        "zero_allow_untested_optimizer": True,
        "zero_optimization": {"stage": 3, "stage3_gather_16bit_weights_on_model_save": True},
    }
    heading = "# OpenMobile's recipe. In this folder: llamafactory-cli train train.yaml\n"
    return {
        "dataset_info.json": json.dumps({name: entry}, indent=2, ensure_ascii=False) + "\n",
        "train.yaml": heading + yaml.safe_dump(config, sort_keys=False, allow_unicode=True),
        "deepspeed.json": json.dumps(zero3, indent=2) + "\n",
    }
