package check

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

func checkClient(s *session) error {
	if s.client.Platform() == "" {
		return errors.New("the client names no platform")
	}
	for _, device := range s.devices {
		if device.ProcessIndex() != s.client.ProcessIndex() {
			return fmt.Errorf("%v is addressable in process %d, but says that it belongs to %d", device, s.client.ProcessIndex(), device.ProcessIndex())
		}
	}
	return nil
}

func checkTransfers(s *session) error {
	for _, device := range s.devices {
		for _, dims := range [][]int{{}, {0}, {2, 0, 3}, {1}, {7}, {3, 5}, {2, 3, 5, 7}, {1031, 1021}} {
			shape := dtype.Shape{DType: dtype.U32, Dims: dims}
			want := tabulate(shape.Len(), func(i int) uint32 { return uint32(i+1) * 2654435761 })
			source := slices.Clone(want)
			buffer, err := client.FromSlice(device, source, dims...)
			if err != nil {
				return fmt.Errorf("%v to %v: %w", shape, device, err)
			}
			clear(source) // the upload must not go on reading it
			if err := holds(s, fmt.Sprintf("%v through %v", shape, device), buffer, want); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkDeviceCopies(s *session) error {
	want := numbers(15, 0)
	buffer, err := client.FromSlice(s.devices[0], want, 3, 5)
	if err != nil {
		return err
	}
	for _, device := range slices.Backward(s.devices) {
		if buffer, err = buffer.CopyToDevice(device); err != nil {
			return err
		}
		if err := holds(s, fmt.Sprint("the copy on ", device), buffer, want); err != nil {
			return err
		}
	}
	return nil
}

var (
	commonTypes = []dtype.DType{dtype.Pred, dtype.S8, dtype.S16, dtype.S32, dtype.U8, dtype.U16, dtype.U32, dtype.F16, dtype.BF16, dtype.F32, dtype.C64}
	wideTypes   = []dtype.DType{dtype.S64, dtype.U64, dtype.F64, dtype.C128}
	smallTypes  = []dtype.DType{dtype.F8E5M2, dtype.F8E4M3FN, dtype.F8E4M3B11FNUZ, dtype.F8E5M2FNUZ, dtype.F8E4M3FNUZ, dtype.S4, dtype.U4, dtype.S2, dtype.U2}
)

// checkTypes tries every type, so that one which the plugin lacks hides no wrong value in another.
func checkTypes(types []dtype.DType) func(*session) error {
	return func(s *session) error {
		var lacking []dtype.DType
		var reason error
		for _, t := range types {
			if err := checkType(s, t); errors.Is(err, pjrtc.Unimplemented) {
				lacking, reason = append(lacking, t), err
			} else if err != nil {
				return fmt.Errorf("%v: %w", t, err)
			}
		}
		if reason != nil {
			return fmt.Errorf("%v; the others passed: %w", lacking, reason)
		}
		return nil
	}
}

// samples are exact in every type of their kind. An odd number leaves a packed byte half full.
var samples = map[dtype.Kind][]float32{
	dtype.KindBool:     {1, 0, 0, 1, 1},
	dtype.KindSigned:   {1, -2, 0, -1, 1},
	dtype.KindUnsigned: {3, 0, 1, 2, 3},
	dtype.KindFloat:    {1, -2, 0.5, 0, 6},
	dtype.KindComplex:  {1, -2, 0.5, 0, 6},
}

// checkType has the device convert from the type and to it, so that a representation
// which only survives the round trip does not pass.
func checkType(s *session, t dtype.DType) error {
	values := samples[t.Kind()]
	shape := dtype.Shape{DType: t, Dims: []int{len(values)}}
	var encoded []byte
	for _, v := range values {
		encoded = append(encoded, encode(t, v)[:t.Size()]...)
	}
	typed, err := client.FromBytes(s.devices[0], shape, encoded)
	if err != nil {
		return err
	}
	plain, err := client.FromSlice(s.devices[0], values, len(values))
	if err != nil {
		return err
	}
	results, err := s.call(fmt.Sprintf(`func.func @main(%%typed: %[1]s, %%plain: %[2]s) -> (%[2]s, %[1]s) {
		%%from = stablehlo.convert %%typed : (%[1]s) -> %[2]s
		%%to = stablehlo.convert %%plain : (%[2]s) -> %[1]s
		return %%from, %%to : %[2]s, %[1]s
	}`, shape.MLIR(), plain.Shape().MLIR()), typed, plain)
	if err != nil {
		return err
	}
	if err := holds(s, "converted to f32", results[0], values); err != nil {
		return err
	}
	for what, buffer := range map[string]*client.Buffer{"the bytes read back": typed, "the bytes converted from f32": results[1]} {
		got, err := buffer.Bytes(s.ctx)
		if err == nil {
			err = same(what, got, encoded)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// encode returns v as an element of type t, padded with zeros to the widest type.
func encode(t dtype.DType, v float32) []byte {
	var bits uint64
	switch {
	case t == dtype.F32 || t == dtype.C64:
		bits = uint64(math.Float32bits(v))
	case t == dtype.F64 || t == dtype.C128:
		bits = math.Float64bits(float64(v))
	case t.Kind() == dtype.KindFloat:
		bits = uint64(t.Encode(float64(v)))
	default:
		bits = uint64(int64(v))
	}
	return append(binary.LittleEndian.AppendUint64(nil, bits), make([]byte, 8)...)
}
