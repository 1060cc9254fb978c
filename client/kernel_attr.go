package client

import (
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

const opAttr = "read attribute"

// KernelAttr returns a number or a boolean from the custom call's backend_config.
// The path is its name, after those of any dictionaries around it. The error for
// a missing attribute matches [pjrtc.NotFound].
func KernelAttr[T dtype.Element](call *KernelCall, path ...string) (value T, err error) {
	err = call.withAttr(path, attrType{pjrtc.FrameAttrScalar, dtype.Of[T]()}, func(a pjrtc.FrameAttr) {
		value = *(*T)(a.Data)
	})
	return value, err
}

// KernelAttrSlice is [KernelAttr] for an array, which it copies.
func KernelAttrSlice[T dtype.Element](call *KernelCall, path ...string) (values []T, err error) {
	err = call.withAttr(path, attrType{pjrtc.FrameAttrArray, dtype.Of[T]()}, func(a pjrtc.FrameAttr) {
		values = slices.Clone(pjrtc.View((*T)(a.Data), a.Len))
	})
	return values, err
}

// KernelAttrString is [KernelAttr] for a string.
func KernelAttrString(call *KernelCall, path ...string) (value string, err error) {
	err = call.withAttr(path, attrType{kind: pjrtc.FrameAttrString}, func(a pjrtc.FrameAttr) {
		value = pjrtc.GoString((*byte)(a.Data), a.Len)
	})
	return value, err
}

// withAttr calls use with an attribute, if it exists and has the wanted type.
func (k *KernelCall) withAttr(path []string, want attrType, use func(pjrtc.FrameAttr)) error {
	if err := k.enter(opAttr); err != nil {
		return err
	}
	defer k.exit()
	a := k.frame.Attrs()
	for _, name := range path {
		var found bool
		if a, found = a.Lookup(name); !found {
			return pjrtc.Errorf(pjrtc.NotFound, opAttr, "the call has no attribute %q", strings.Join(path, "."))
		}
	}
	has := attrType{kind: a.Kind}
	if a.Kind == pjrtc.FrameAttrScalar || a.Kind == pjrtc.FrameAttrArray {
		has.element = dtype.FromPrimitive(a.Primitive)
	}
	if has != want {
		return invalid(opAttr, "%q is %s, not %s", strings.Join(path, "."), has, want)
	}
	use(a)
	return nil
}

type attrType struct {
	kind    pjrtc.FrameAttrKind
	element dtype.DType // of a scalar or an array
}

func (t attrType) String() string {
	switch t.kind {
	case pjrtc.FrameAttrScalar:
		return "a scalar of " + t.element.String()
	case pjrtc.FrameAttrArray:
		return "an array of " + t.element.String()
	case pjrtc.FrameAttrString:
		return "a string"
	case pjrtc.FrameAttrDictionary:
		return "a dictionary"
	default:
		return "of an unknown kind"
	}
}
