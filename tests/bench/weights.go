package main

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

const weightsFile = "weights.safetensors"

func tensorName(i int) string { return fmt.Sprintf("t%02d", i) }

// writeWeights saves the arguments as safetensors. The data starts 8 bytes past a multiple
// of 64, so that no contender can alias the file's pages where the others copy them.
func writeWeights(w workload, h host, dir string) error {
	size := w.Args[0].Bytes()
	header := "{" + list(len(w.Args), func(i int) string {
		return fmt.Sprintf(`%q:{"dtype":"F32","shape":[%d],"data_offsets":[%d,%d]}`, tensorName(i), size/4, i*size, (i+1)*size)
	}) + "}"
	padded := (len(header) + 63) &^ 63
	return writeFile(filepath.Join(dir, weightsFile), fmt.Appendf(binary.LittleEndian.AppendUint64(nil, uint64(padded)), "%-*s", padded, header), h.in)
}

func writeFile(path string, header, data []byte) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = file.Write(header)
	if err == nil {
		_, err = file.Write(data)
	}
	return first(err, file.Close())
}

// withWeights maps the file and passes on its data, for the peers that cannot read safetensors.
func withWeights(t *trial, use func(data []byte) error) error {
	file, err := os.Open(filepath.Join(t.dir, weightsFile))
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	mapped, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_SHARED)
	if err != nil {
		return err
	}
	return first(use(mapped[len(mapped)-len(t.h.in):]), syscall.Munmap(mapped))
}
