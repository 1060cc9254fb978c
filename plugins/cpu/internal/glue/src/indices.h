// Clamps indices explicitly, for the parts of XLA that forget to.
#pragma once

#include "xla/hlo/ir/hlo_casting_utils.h"
#include "xla/hlo/ir/hlo_instructions.h"
#include "xla/literal_util.h"

namespace pjrtgo {

// Adds an instruction that is sharded like another.
inline xla::HloInstruction* AddLike(xla::HloInstruction* model, std::unique_ptr<xla::HloInstruction> added) {
  added->copy_sharding(model);
  return model->parent()->AddInstruction(std::move(added));
}

// Returns integers of any type in another, clamped to a range that includes 0.
inline xla::HloInstruction* Clamp(xla::HloInstruction* x, int64_t low, int64_t high, xla::PrimitiveType type) {
  using xla::HloInstruction;
  auto constant = [](int64_t value, xla::PrimitiveType to) {
    return HloInstruction::CreateConstant(*xla::LiteralUtil::CreateR0(value).Convert(to));
  };
  auto convert = [](HloInstruction* y, xla::PrimitiveType to) {
    return AddLike(y, HloInstruction::CreateConvert(xla::ShapeUtil::ChangeElementType(y->shape(), to), y));
  };
  const bool is_signed = xla::primitive_util::IsSignedIntegralType(x->shape().element_type());
  if (!is_signed) low = 0;
  if (x->IsConstant() && x->shape().rank() == 0) {  // XLA does better with a constant.
    const int64_t value = *x->literal().GetIntegralAsS64({});
    return AddLike(x, constant(value < 0 && !is_signed ? high : std::clamp(value, low, high), type));
  }
  HloInstruction* wide = convert(x, is_signed ? xla::S64 : xla::U64);
  auto bound = [&](int64_t value) {
    HloInstruction* scalar = x->parent()->AddInstruction(constant(value, wide->shape().element_type()));
    if (x->has_sharding()) scalar->set_sharding(xla::HloSharding::Replicate());
    return AddLike(x, HloInstruction::CreateBroadcast(wide->shape(), scalar, {}));
  };
  return convert(AddLike(x, HloInstruction::CreateTernary(wide->shape(), xla::HloOpcode::kClamp, bound(low), wide, bound(high))), type);
}

// Gives a dynamic-slice or a dynamic-update-slice the starts that it would clamp its own to.
inline absl::Status ClampStarts(xla::HloInstruction* hlo, xla::PrimitiveType type) {
  const int first = xla::Cast<xla::HloDynamicIndexInstruction>(hlo)->first_index_operand_number();
  const xla::Shape& part = hlo->opcode() == xla::HloOpcode::kDynamicSlice ? hlo->shape() : hlo->operand(1)->shape();
  for (int i = 0; i < part.rank(); ++i) {
    const int64_t last = hlo->operand(0)->shape().dimensions(i) - part.dimensions(i);
    TF_RETURN_IF_ERROR(hlo->ReplaceOperandWithDifferentShape(first + i, Clamp(hlo->mutable_operand(first + i), 0, last, type)));
  }
  return absl::OkStatus();
}

}  // namespace pjrtgo
