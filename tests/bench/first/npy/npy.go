// Package npy is the frame of the Go programs that are timed from a cold start.
package npy

import (
	"log"
	"os"
	"strconv"
)

// header is the size of the header of x.npy.
const header = 128

// Main handles `COMMAND PLUGIN ELEMENTS`: it has run replace the data of x.npy with the
// result of program.mlir, and writes that to out/0.npy.
func Main(run func(plugin string, program, data []byte, elements int)) {
	if len(os.Args) != 3 {
		log.Fatal("usage: COMMAND PLUGIN ELEMENTS")
	}
	program, file := Must(os.ReadFile("program.mlir")), Must(os.ReadFile("x.npy"))
	run(os.Args[1], append(program, 0)[:len(program)], file[header:], Must(strconv.Atoi(os.Args[2])))
	Check(os.WriteFile("out/0.npy", file, 0o600))
}

// Check ends the program on an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Must is Check for a call with a result.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}
