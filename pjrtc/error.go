package pjrtc

// #include "helpers.h"
import "C"

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unsafe"
)

// Code is the class of an error. It is an error itself, for use with [errors.Is].
type Code int32

// The codes of PJRT, which are those of gRPC.
const (
	Canceled           = Code(ErrorCodeCANCELLED)
	Unknown            = Code(ErrorCodeUNKNOWN)
	InvalidArgument    = Code(ErrorCodeINVALIDARGUMENT)
	DeadlineExceeded   = Code(ErrorCodeDEADLINEEXCEEDED)
	NotFound           = Code(ErrorCodeNOTFOUND)
	AlreadyExists      = Code(ErrorCodeALREADYEXISTS)
	PermissionDenied   = Code(ErrorCodePERMISSIONDENIED)
	ResourceExhausted  = Code(ErrorCodeRESOURCEEXHAUSTED)
	FailedPrecondition = Code(ErrorCodeFAILEDPRECONDITION)
	Aborted            = Code(ErrorCodeABORTED)
	OutOfRange         = Code(ErrorCodeOUTOFRANGE)
	Unimplemented      = Code(ErrorCodeUNIMPLEMENTED)
	Internal           = Code(ErrorCodeINTERNAL)
	Unavailable        = Code(ErrorCodeUNAVAILABLE)
	DataLoss           = Code(ErrorCodeDATALOSS)
	Unauthenticated    = Code(ErrorCodeUNAUTHENTICATED)
)

var codeNames = map[Code]string{
	Canceled: "canceled", Unknown: "unknown", InvalidArgument: "invalid argument",
	DeadlineExceeded: "deadline exceeded", NotFound: "not found", AlreadyExists: "already exists",
	PermissionDenied: "permission denied", ResourceExhausted: "resource exhausted",
	FailedPrecondition: "failed precondition", Aborted: "aborted", OutOfRange: "out of range",
	Unimplemented: "unsupported", Internal: "internal", Unavailable: "unavailable",
	DataLoss: "data loss", Unauthenticated: "unauthenticated",
}

func (c Code) Error() string {
	if name, ok := codeNames[c]; ok {
		return name
	}
	return fmt.Sprintf("code %d", int(c))
}

// Error is a failure of the plugin, or a refusal by the binding.
type Error struct {
	Code    Code
	Op      string // a PJRT function, or what the caller was doing
	Message string
	Err     error // the cause, if it is an error too
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %s [%s]", e.Op, e.Message, e.Code) }

// Is matches the error's code.
func (e *Error) Is(target error) bool { return target == error(e.Code) }

func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an [*Error]. As in [fmt.Errorf], %w keeps a cause.
func Errorf(code Code, op, format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	return &Error{Code: code, Op: op, Message: strings.TrimSuffix(err.Error(), " ["+code.Error()+"]"), Err: err}
}

// CodeOf returns the code that best describes any error.
func CodeOf(err error) Code {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	if code, ok := errors.AsType[Code](err); ok {
		return code
	}
	switch {
	case errors.Is(err, context.Canceled):
		return Canceled
	case errors.Is(err, context.DeadlineExceeded):
		return DeadlineExceeded
	default:
		return Unknown
	}
}

// ContextError describes the end of a context. It matches the context's error,
// its cause and the code for them.
func ContextError(ctx context.Context, op string) error {
	err, cause := ctx.Err(), context.Cause(ctx)
	if errors.Is(cause, err) {
		return Errorf(CodeOf(err), op, "%w", cause)
	}
	return Errorf(CodeOf(err), op, "%w: %w", err, cause)
}

// TakeError converts an error that the plugin returned from op, and destroys it.
func (a *API) TakeError(op string, raw RawError) error {
	if raw == 0 {
		return nil
	}
	message := ErrorMessageArgs{Error: raw}
	_ = a.ErrorMessage(&message) // essential, so it cannot fail
	e := &Error{Code: Unknown, Op: op, Message: strings.TrimSpace(GoString(message.Message, message.MessageSize))}
	// Not through call, which would come back here for a plugin that keeps failing.
	code := ErrorGetCodeArgs{StructSize: SizeofErrorGetCodeArgs, Error: raw}
	if nested := C.pjrtgo_call(C.uintptr_t(a.slots[FuncErrorGetCode]), unsafe.Pointer(&code)); nested != 0 {
		_ = a.ErrorDestroy(&ErrorDestroyArgs{Error: RawError(nested)})
	} else {
		e.Code = Code(code.Code)
	}
	_ = a.ErrorDestroy(&ErrorDestroyArgs{Error: raw})
	if strings.HasPrefix(e.Message, "Unexpected PJRT_") && strings.Contains(e.Message, " size") {
		e.Message += " (" + a.versions() + ")"
	}
	return e
}

// guard runs Go code that the plugin called, so that no panic unwinds through C.
func guard(op string, f func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = Errorf(Internal, op, "panic: %v", r)
		}
	}()
	return f()
}

// callbackError hands err to the plugin through the constructor that it supplied.
func callbackError(constructor *C.PJRT_CallbackError, err error) *C.PJRT_Error {
	if err == nil {
		return nil
	}
	message := []byte(err.Error() + "\x00")
	return C.pjrtgo_callback_error(constructor, C.int(CodeOf(err)), (*C.char)(unsafe.Pointer(&message[0])), C.size_t(len(message)-1))
}
