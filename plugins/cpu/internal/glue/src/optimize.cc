// Corrects XLA's optimizer where it breaks programs, sharded or not.
#include "indices.h"
#include "original.h"
#include "xla/hlo/transforms/simplifiers/algebraic_simplifier.h"
#include "xla/service/layout_assignment.h"
#include "xla/window_util.h"

namespace xla {

// XLA merges a slice of a slice by adding the starts, which is right only if both are in range.
absl::Status AlgebraicSimplifierVisitor::HandleDynamicSlice(HloInstruction* slice) {
  static auto* original = pjrtgo::Original<absl::Status(AlgebraicSimplifierVisitor*, HloInstruction*)>(
      "_ZN3xla26AlgebraicSimplifierVisitor18HandleDynamicSliceEPNS_14HloInstructionE");
  if (slice->operand(0)->opcode() == HloOpcode::kDynamicSlice) {
    TF_RETURN_IF_ERROR(pjrtgo::ClampStarts(slice->mutable_operand(0), S64));
    TF_RETURN_IF_ERROR(pjrtgo::ClampStarts(slice, S64));
  }
  return original(this, slice);
}

// It does the same where a slice is taken out, updated and put back.
absl::Status AlgebraicSimplifierVisitor::HandleDynamicUpdateSlice(HloInstruction* put) {
  static auto* original = pjrtgo::Original<absl::Status(AlgebraicSimplifierVisitor*, HloInstruction*)>(
      "_ZN3xla26AlgebraicSimplifierVisitor24HandleDynamicUpdateSliceEPNS_14HloInstructionE");
  HloInstruction* update = put->mutable_operand(1);
  HloInstruction* take = update->opcode() == HloOpcode::kDynamicUpdateSlice ? update->mutable_operand(0) : nullptr;
  if (take != nullptr && take->opcode() == HloOpcode::kDynamicSlice && take->operand(0) == put->operand(0) &&
      absl::MakeConstSpan(take->operands()).subspan(1) == absl::MakeConstSpan(put->operands()).subspan(2)) {
    TF_RETURN_IF_ERROR(pjrtgo::ClampStarts(update, S64));
    TF_RETURN_IF_ERROR(pjrtgo::ClampStarts(take, S64));
    for (int i = 1; i < take->operand_count(); ++i) {
      TF_RETURN_IF_ERROR(put->ReplaceOperandWithDifferentShape(i + 1, take->mutable_operand(i)));
    }
  }
  return original(this, put);
}

// It turns a window of one element into an elementwise operation, and forgets negative padding.
absl::Status AlgebraicSimplifierVisitor::HandleReduceWindow(HloInstruction* hlo) {
  static auto* original = pjrtgo::Original<absl::Status(AlgebraicSimplifierVisitor*, HloInstruction*)>(
      "_ZN3xla26AlgebraicSimplifierVisitor18HandleReduceWindowEPNS_14HloInstructionE");
  const bool single = absl::c_all_of(hlo->window().dimensions(), [](const WindowDimension& dim) { return dim.size() == 1; });
  return single && window_util::HasNegativePadding(hlo->window()) ? absl::OkStatus() : original(this, hlo);
}

// XLA folds a bitcast of a constant by copying bytes, though a constant's small elements
// take a byte each. Refusing leaves the bitcast in the program, which gets it right.
absl::StatusOr<Literal> LiteralBase::BitcastConvert(const Shape& to) const {
  static auto* original = pjrtgo::Original<absl::StatusOr<Literal>(const LiteralBase*, const Shape&)>(
      "_ZNK3xla11LiteralBase14BitcastConvertERKNS_5ShapeE");
  if (primitive_util::IsSubByteNonPredType(shape().element_type()) || primitive_util::IsSubByteNonPredType(to.element_type())) {
    return Unimplemented("a bitcast of elements narrower than a byte is not folded");
  }
  return original(this, to);
}

namespace cpu {

class TargetMachineFeatures;

// Eigen's convolution reads past its input when the padding before it is negative. XLA's own loops are slower, and right.
bool PotentiallyImplementedAsEigenConvolution(const HloInstruction& hlo, const TargetMachineFeatures& features) {
  static auto* original = pjrtgo::Original<decltype(PotentiallyImplementedAsEigenConvolution)>(
      "_ZN3xla3cpu40PotentiallyImplementedAsEigenConvolutionERKNS_14HloInstructionERKNS0_21TargetMachineFeaturesE");
  return absl::c_none_of(hlo.window().dimensions(), [](const WindowDimension& dim) { return dim.padding_low() < 0; }) &&
         original(hlo, features);
}

}  // namespace cpu
}  // namespace xla

// The method of CpuLayoutAssignment, whose header needs LLVM's.
#define ADD_BACKEND_CONSTRAINTS "_ZN3xla3cpu19CpuLayoutAssignment21AddBackendConstraintsEPNS_16LayoutAssignment17LayoutConstraintsE"
absl::Status AddBackendConstraints(xla::LayoutAssignment*, xla::LayoutAssignment::LayoutConstraints*) asm(ADD_BACKEND_CONSTRAINTS);

// An FFT runs only on row-major arrays, but XLA lets it take the layout that its user prefers.
absl::Status AddBackendConstraints(xla::LayoutAssignment* assignment, xla::LayoutAssignment::LayoutConstraints* constraints) {
  static auto* original = pjrtgo::Original<decltype(AddBackendConstraints)>(ADD_BACKEND_CONSTRAINTS);
  for (const xla::HloInstruction* hlo : constraints->computation()->instructions()) {
    if (hlo->opcode() != xla::HloOpcode::kFft) continue;
    TF_RETURN_IF_ERROR(assignment->SetInstructionLayout(xla::LayoutUtil::GetWithDefaultLayout(hlo->shape()), hlo));
  }
  return original(assignment, constraints);
}
