// Rewrites the operations that XLA's partitioner gets wrong or aborts on, into ones that it handles.
//
// Mostly that means taking the sharding off some dimensions, for that operation
// alone. It costs memory and time. tests/spmd has a program for each rule.
#include <map>

#include "indices.h"
#include "xla/hlo/utils/hlo_sharding_util.h"
#include "xla/service/collective_ops_utils.h"
#include "xla/service/dot_as_convolution_util.h"
#include "xla/window_util.h"

namespace pjrtgo {
namespace {

using xla::HloInstruction;
using xla::HloOpcode;
using xla::HloSharding;
using Dims = std::vector<int64_t>;

Dims DimsWhere(const xla::Shape& shape, absl::FunctionRef<bool(int64_t)> holds) {
  Dims dims;
  for (int64_t i = 0; i < shape.rank(); ++i) {
    if (holds(i)) dims.push_back(i);
  }
  return dims;
}

Dims AllBut(const xla::Shape& shape, absl::Span<const int64_t> kept = {}) {
  return DimsWhere(shape, [&](int64_t dim) { return !absl::c_linear_search(kept, dim); });
}

int64_t Tiles(const HloSharding& sharding, int64_t dim) { return sharding.IsTiled() ? sharding.tile_assignment().dim(dim) : 1; }

Dims SplitDims(const HloInstruction* x) {
  return DimsWhere(x->shape(), [&](int64_t dim) { return Tiles(x->sharding(), dim) > 1; });
}

Dims UnevenDims(const HloInstruction* x) {
  return DimsWhere(x->shape(), [&](int64_t dim) { return x->shape().dimensions(dim) % Tiles(x->sharding(), dim) != 0; });
}

HloSharding Without(const HloSharding& sharding, absl::Span<const int64_t> dims) {
  Dims split;
  for (int64_t dim : dims) {
    if (Tiles(sharding, dim) > 1 && !absl::c_linear_search(split, dim)) split.push_back(dim);
  }
  return split.empty() ? sharding : xla::hlo_sharding_util::PartiallyReplicateTiledShardingOnDims(sharding, split);
}

HloInstruction* Copy(HloInstruction* x) { return AddLike(x, HloInstruction::CreateUnary(x->shape(), HloOpcode::kCopy, x)); }

absl::Status UnsplitOperand(HloInstruction* hlo, int operand, absl::Span<const int64_t> dims) {
  HloInstruction* x = hlo->mutable_operand(operand);
  const HloSharding sharding = Without(x->sharding(), dims);
  if (sharding == x->sharding()) return absl::OkStatus();
  HloInstruction* copy = Copy(x);
  copy->set_sharding(sharding);
  return hlo->ReplaceOperandWith(operand, copy);
}

// The users get a copy with the old sharding. The elements of a tuple are all computed like the first.
absl::Status UnsplitResult(HloInstruction* hlo, absl::Span<const int64_t> dims) {
  const HloSharding& old = hlo->sharding();
  const HloSharding sharding = Without(old.IsTuple() ? old.tuple_elements()[0] : old, dims).NormalizeTupleSharding(hlo->shape());
  if (sharding == old) return absl::OkStatus();
  HloInstruction* copy = Copy(hlo);
  hlo->set_sharding(sharding);
  return hlo->ReplaceAllUsesWith(copy);
}

bool IsConstant(const HloInstruction* hlo, int8_t value) {
  while (hlo->opcode() == HloOpcode::kCopy || hlo->opcode() == HloOpcode::kConvert) hlo = hlo->operand(0);
  return hlo->IsConstant() && hlo->literal().IsAll(value);
}

// Each device starts from the initial value, which it leaves out if it has a single
// element to reduce. An all-reduce finishes, and that knows four operations.
absl::Status GuardReduce(HloInstruction* hlo) {
  using Kind = xla::ReductionKind;
  if (hlo->shape().IsTuple()) return absl::OkStatus();
  const HloInstruction* x = hlo->operand(0);
  const bool several = absl::c_any_of(hlo->dimensions(), [&](int64_t dim) { return x->shape().dimensions(dim) > Tiles(x->sharding(), dim); });
  const std::optional<Kind> kind = xla::MatchReductionComputation(hlo->to_apply());
  const bool in_parts = kind == Kind::SUM ? IsConstant(hlo->operand(1), 0) : kind == Kind::PRODUCT ? IsConstant(hlo->operand(1), 1) : kind && several;
  return in_parts ? absl::OkStatus() : UnsplitOperand(hlo, 0, hlo->dimensions());
}

// A select-and-scatter fills its edges with an infinity, which can win, and with the initial value,
// which is then added. A reduce-window of several arrays takes them to be tiled alike.
absl::Status GuardWindow(HloInstruction* hlo) {
  auto slides = [&](int64_t i) { return !xla::window_util::IsTrivialWindowDimension(hlo->window().dimensions(i)); };
  return UnsplitResult(hlo, DimsWhere(hlo->operand(0)->shape(), slides));
}

// Numbers the tiles along some dimensions, and returns each device's.
std::vector<int64_t> TileOfEachDevice(const HloSharding& sharding, absl::Span<const int64_t> dims) {
  std::vector<int64_t> tiles(sharding.tile_assignment().num_elements());
  sharding.tile_assignment().Each([&](absl::Span<const int64_t> index, int64_t device) {
    for (int64_t dim : dims) tiles[device] = tiles[device] * Tiles(sharding, dim) + index[dim];
  });
  return tiles;
}

// Whether the devices of each tile along dims, taken in order, hold the same tiles along the other dimensions.
// That is so for any sharding over the program's own mesh, but not over one that lists the devices differently.
bool IsOrderly(const HloInstruction* x, const Dims& dims) {
  const std::vector<int64_t> along = TileOfEachDevice(x->sharding(), dims), across = TileOfEachDevice(x->sharding(), AllBut(x->shape(), dims));
  std::map<int64_t, std::vector<int64_t>> rows;
  for (size_t device = 0; device < along.size(); ++device) rows[along[device]].push_back(across[device]);
  return absl::c_all_of(rows, [&](const auto& row) { return row.second == rows.begin()->second; });
}

// For a dot or a convolution whose devices each sum a part.
absl::Status GuardContraction(HloInstruction* hlo, const xla::dot_as_convolution_util::DotConvolutionDimsInfo& info) {
  auto sharding = [&](int operand) -> const HloSharding& { return hlo->operand(operand)->sharding(); };
  Dims contracting[2], unlike[2];
  bool split[2] = {}, alike = false;
  for (const auto& dim : info.contracting_dims) {
    const int64_t dims[] = {dim.lhs, dim.rhs};
    const bool same = Tiles(sharding(0), dim.lhs) == Tiles(sharding(1), dim.rhs);
    alike |= same && Tiles(sharding(0), dim.lhs) > 1;
    for (int i : {0, 1}) {
      split[i] |= Tiles(sharding(i), dims[i]) > 1;
      contracting[i].push_back(dims[i]);
      if (!same) unlike[i].push_back(dims[i]);
    }
  }
  if (!split[0] || !split[1]) return absl::OkStatus();
  for (int i : {0, 1}) {
    // Where only some of the dimensions are split alike, XLA reads an empty optional.
    if (alike) TF_RETURN_IF_ERROR(UnsplitOperand(hlo, i, unlike[i]));
  }
  // It adds up the first device of each part, the second of each, and so on.
  if (!IsOrderly(hlo->operand(0), contracting[0]) || !IsOrderly(hlo->operand(1), contracting[1])) {
    for (int i : {0, 1}) TF_RETURN_IF_ERROR(UnsplitOperand(hlo, i, contracting[i]));
    return absl::OkStatus();
  }
  // It cuts the sum into the result's tiles, even if an operand's tiles have cut it already.
  // Where it makes a cut of its own, it takes the result's other cuts to follow the operands' order of devices.
  const bool several = SplitDims(hlo).size() > 1;
  Dims recut;
  for (const auto* kept : {&info.batch_dims, &info.lhs_non_contracting_dims, &info.rhs_non_contracting_dims}) {
    for (const auto& dim : *kept) {
      if (Tiles(hlo->sharding(), dim.output) == 1) continue;
      auto cuts = [&](int i, int64_t from) { return from >= 0 && Tiles(sharding(i), from) > 1; };
      auto differs = [&](int i, int64_t from) {
        return cuts(i, from) && TileOfEachDevice(sharding(i), {from}) != TileOfEachDevice(hlo->sharding(), {dim.output});
      };
      if (differs(0, dim.lhs) || differs(1, dim.rhs) || (several && !cuts(0, dim.lhs) && !cuts(1, dim.rhs))) recut.push_back(dim.output);
    }
  }
  return UnsplitResult(hlo, recut);
}

bool IsSplitOnlyAlong(const HloInstruction* hlo, int64_t dim) {
  return hlo->sharding().IsTiled() && Tiles(hlo->sharding(), dim) == hlo->sharding().tile_assignment().num_elements();
}

// With groups, XLA splits features or batches across them as it would a dot's. With groups or with split
// windows, and a kernel that is split too, it sums over all devices, even those that hold copies.
absl::Status GuardConvolution(HloInstruction* hlo) {
  const xla::ConvolutionDimensionNumbers& numbers = hlo->convolution_dimension_numbers();
  const HloInstruction *x = hlo->operand(0), *w = hlo->operand(1);
  const Dims all = AllBut(hlo->shape());
  const auto info = xla::dot_as_convolution_util::ParseConvolutionDimsInfo(hlo);
  Dims input, kernel, output;
  if (hlo->batch_group_count() > 1) {  // A depthwise kernel's gradient, whose "features" are the batch.
    output = all;
    if (!IsSplitOnlyAlong(x, numbers.input_feature_dimension()) || !IsSplitOnlyAlong(w, numbers.kernel_input_feature_dimension())) {
      input = kernel = all;
    }
  } else if (hlo->feature_group_count() > 1) {
    input = AllBut(x->shape(), {numbers.input_batch_dimension()});
    kernel = all;
    output = AllBut(hlo->shape(), {numbers.output_batch_dimension()});
  } else if (!SplitDims(w).empty() || Tiles(x->sharding(), numbers.input_feature_dimension()) > 1 ||
             Tiles(hlo->sharding(), numbers.output_feature_dimension()) > 1) {
    for (const auto& dim : info.conv_spatial_dims) {
      input.push_back(dim.lhs);
      kernel.push_back(dim.rhs);
      output.push_back(dim.output);
    }
  }
  TF_RETURN_IF_ERROR(UnsplitOperand(hlo, 0, input));
  TF_RETURN_IF_ERROR(UnsplitOperand(hlo, 1, kernel));
  TF_RETURN_IF_ERROR(UnsplitResult(hlo, output));
  return GuardContraction(hlo, info);
}

// A gather's or a scatter's indices must be s32, with each vector whole on a device. One out of range
// stays so. Clamping also hides any iota in them, which XLA would take for a batch dimension and mishandle.
absl::Status GuardIndices(HloInstruction* hlo, int operand, int64_t vector_dim) {
  constexpr int64_t kMost = std::numeric_limits<int32_t>::max();
  HloInstruction* indices = Clamp(hlo->mutable_operand(operand), -kMost, kMost, xla::S32);
  TF_RETURN_IF_ERROR(hlo->ReplaceOperandWithDifferentShape(operand, indices));
  return vector_dim < indices->shape().rank() ? UnsplitOperand(hlo, operand, {vector_dim}) : absl::OkStatus();
}

// Where the indices choose among tiles, each device masks out what it lacks. XLA
// reshards that mask like the result, as if the devices' masks were the same. With
// any split operand, it also reshards a part of the result as if that were the whole.
absl::Status GuardGather(HloInstruction* hlo) {
  const xla::GatherDimensionNumbers& numbers = hlo->gather_dimension_numbers();
  TF_RETURN_IF_ERROR(GuardIndices(hlo, 1, numbers.index_vector_dim()));
  const Dims split = SplitDims(hlo->operand(0));
  const bool masks = absl::c_any_of(split, [&](int64_t dim) { return absl::c_linear_search(numbers.start_index_map(), dim); });
  const bool even = UnevenDims(hlo->operand(1)).empty() && UnevenDims(hlo).empty();
  if (split.empty() || (!masks && even)) return absl::OkStatus();
  TF_RETURN_IF_ERROR(UnsplitOperand(hlo, 1, AllBut(hlo->operand(1)->shape())));
  return UnsplitResult(hlo, AllBut(hlo->shape()));
}

absl::Status GuardScatter(xla::HloScatterInstruction* hlo) {
  const xla::ScatterDimensionNumbers& numbers = hlo->scatter_dimension_numbers();
  const int indices = hlo->scatter_operand_count();
  TF_RETURN_IF_ERROR(GuardIndices(hlo, indices, numbers.index_vector_dim()));

  // Devices may each apply some of the updates, and combine them with an all-reduce. XLA tries that even where no
  // all-reduce can; beside a batch dimension, where it then keeps the operand's values for only one batch;
  // and on a split operand, where it may combine different tiles.
  const bool in_parts = numbers.input_batching_dims().empty() && xla::MatchReductionComputation(hlo->to_apply()) &&
                        SplitDims(hlo->operand(0)).empty();
  const Dims index_dims = AllBut(hlo->operand(indices)->shape(), {numbers.index_vector_dim()});
  const Dims update_dims = AllBut(hlo->operand(indices + 1)->shape(), numbers.update_window_dims());
  for (int i = indices; i < hlo->operand_count(); ++i) {
    // XLA pads uneven indices with -1, to be skipped, but loses that when it reshards them.
    Dims dims = UnevenDims(hlo->operand(i));
    for (size_t j = 0; j < index_dims.size() && !in_parts; ++j) {
      if (!absl::c_linear_search(numbers.scatter_indices_batching_dims(), index_dims[j])) {
        dims.push_back((i == indices ? index_dims : update_dims)[j]);
      }
    }
    TF_RETURN_IF_ERROR(UnsplitOperand(hlo, i, dims));
  }
  return absl::OkStatus();
}

// XLA reshapes each tile by itself, padding and all.
absl::Status GuardReshape(HloInstruction* hlo) {
  Dims from = UnevenDims(hlo->operand(0)), to = UnevenDims(hlo);
  for (auto [before, after] : xla::ShapeUtil::DimensionsUnmodifiedByReshape(hlo->operand(0)->shape(), hlo->shape())) {
    from.erase(std::remove(from.begin(), from.end(), before), from.end());
    to.erase(std::remove(to.begin(), to.end(), after), to.end());
  }
  TF_RETURN_IF_ERROR(UnsplitOperand(hlo, 0, from));
  return UnsplitResult(hlo, to);
}

absl::Status Guard(HloInstruction* hlo) {
  if (hlo->sharding().IsManual() || hlo->sharding().HasUniqueDevice()) return absl::OkStatus();
  switch (hlo->opcode()) {
    case HloOpcode::kConvolution:
      return GuardConvolution(hlo);
    case HloOpcode::kDot:
      return GuardContraction(hlo, xla::dot_as_convolution_util::ParseDotGeneralFromDot(hlo));
    case HloOpcode::kDynamicUpdateSlice:  // XLA looks for the tile that holds the start, as an s32, without clamping it.
      return hlo->sharding().IsTiled() ? ClampStarts(hlo, xla::S32) : absl::OkStatus();
    case HloOpcode::kFft:  // XLA's distributed one takes its operand to be tiled like its result.
      return UnsplitResult(hlo, {hlo->shape().rank() - 1});
    case HloOpcode::kGather:
      return GuardGather(hlo);
    case HloOpcode::kReduce:
      return GuardReduce(hlo);
    case HloOpcode::kReduceWindow:
      return hlo->shape().IsTuple() ? GuardWindow(hlo) : absl::OkStatus();
    case HloOpcode::kReshape:
      return GuardReshape(hlo);
    case HloOpcode::kScatter:
      return GuardScatter(xla::Cast<xla::HloScatterInstruction>(hlo));
    case HloOpcode::kSelectAndScatter:
      return GuardWindow(hlo);
    default:
      return absl::OkStatus();
  }
}

}  // namespace
}  // namespace pjrtgo
