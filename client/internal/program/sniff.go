package program

import (
	"bytes"
	"errors"
	"fmt"

	"golang.org/x/text/encoding/unicode"
)

const wantedFormats = "a program is StableHLO text (in JAX, jit(f).lower(...).as_text()), MLIR bytecode or a serialized HloModuleProto"

// decodeText returns UTF-8 without a byte-order mark.
func decodeText(code []byte) ([]byte, error) {
	if bytes.HasPrefix(code, []byte("\xff\xfe")) || bytes.HasPrefix(code, []byte("\xfe\xff")) {
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(code)
	}
	return bytes.TrimPrefix(code, []byte("\xef\xbb\xbf")), nil
}

// isBinary reports whether the start of a file holds control characters that text never has.
func isBinary(code []byte) bool {
	return bytes.ContainsFunc(code[:min(len(code), 512)], func(r rune) bool { return r < '\t' || r > '\r' && r < ' ' })
}

// notAProgram says what a file is instead.
func notAProgram(code []byte) error {
	start := code[skipSpace(code, 0):]
	starts := func(prefix string) bool { return bytes.HasPrefix(start, []byte(prefix)) }
	var what string
	switch {
	case len(start) == 0:
		what = "the program is empty"
	case starts("HloModule") || starts("ENTRY"):
		return errors.New("this is HLO text, which PJRT does not take; in JAX, save jit(f).lower(...).as_text() " +
			"with no dialect, or convert it with hlo-translate --hlo-to-mlir")
	case starts("\x93NUMPY"):
		what = "this is a NumPy array (.npy), which can be an input but not the program"
	case starts("PK\x03\x04") || starts("\x1f\x8b"):
		what = "this is a compressed archive, to be unpacked first"
	case starts("version https://git-lfs"):
		what = "this is a Git LFS pointer, whose file git lfs pull fetches"
	case !isBinary(code):
		what = fmt.Sprintf("this text holds no MLIR module or function (it starts with %s)", excerpt(start))
	case !isBinary(bytes.ReplaceAll(code[:min(len(code), 512)], []byte("\x1b["), nil)):
		return errors.New("this text has a terminal's colour codes in it; write the program to a file without colour")
	case bytes.Contains(code, []byte(bytecodeMagic)):
		return errors.New("this file wraps a program, as jax.export's serialize() does, and PJRT takes only the program itself; " +
			"in Python, save jax.export.deserialize(data).mlir_module()")
	case len(code) > 9 && string(code[6:10]) == "\x00\x00{\"":
		what = "this is a safetensors file, which holds weights but no program"
	case len(code) > 3 && (code[0] == 0 && code[2] == 0 && code[1] != 0 && code[3] != 0 || code[1] == 0 && code[3] == 0 && code[0] != 0 && code[2] != 0):
		return errors.New("this looks like UTF-16 text without a byte-order mark; save it as UTF-8")
	default:
		what = fmt.Sprintf("this binary file is no program, or one that is damaged or cut short (it starts with %q)", code[:min(len(code), 16)])
	}
	return fmt.Errorf("%s; %s", what, wantedFormats)
}
