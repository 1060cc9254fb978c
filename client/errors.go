package client

import (
	"context"
	"errors"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

var (
	// ErrClosed is the cause when a value, or its client, was used after Close.
	ErrClosed = errors.New("closed")
	// ErrDonated is the cause when a buffer was used after an execution took it.
	ErrDonated = errors.New("donated to an execution; use that execution's results instead")
	// ErrLaunched joins the error of an execution that did start, and for which the
	// call then waited. Its donated arguments are gone.
	ErrLaunched = errors.New("after the launch")
	// ErrUnsupported matches the error for anything that the plugin cannot do.
	ErrUnsupported error = pjrtc.Unimplemented
)

func invalid(op, format string, args ...any) error {
	return pjrtc.Errorf(pjrtc.InvalidArgument, op, format, args...)
}

func closedError(op, what string) error {
	return pjrtc.Errorf(pjrtc.FailedPrecondition, op, "%s is %w", what, ErrClosed)
}

// nilError is for a nil pointer, or a zero value that this package did not make.
func nilError(op, what string) error { return invalid(op, "%s is nil or uninitialized", what) }

// checkContext returns an error if ctx has ended.
func checkContext(ctx context.Context, op string) error {
	if ctx == nil {
		return nilError(op, "the context")
	}
	if ctx.Err() != nil {
		return pjrtc.ContextError(ctx, op)
	}
	return nil
}

// wrap gives err an operation, and code if it has none of its own.
func wrap(code pjrtc.Code, op string, err error) error {
	if own := pjrtc.CodeOf(err); own != pjrtc.Unknown {
		code = own
	}
	return pjrtc.Errorf(code, op, "%w", err)
}
