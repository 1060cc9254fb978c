package program

import (
	"encoding/binary"
	"math/bits"
)

// cursor reads bytecode. After an error it yields zeros.
type cursor struct {
	rest []byte
	bad  bool
}

func (c *cursor) fail() { c.rest, c.bad = nil, true }

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.fail()
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

// varint reads a number whose first byte's trailing zeros count the bytes that follow.
func (c *cursor) varint() int {
	if len(c.rest) == 0 {
		c.bad = true
		return 0
	}
	var word [8]byte
	size := bits.TrailingZeros8(c.rest[0]) + 1
	if size > len(word) {
		c.take(1)
		copy(word[:], c.take(len(word)))
		return int(binary.LittleEndian.Uint64(word[:]) &^ (1 << 63))
	}
	copy(word[:], c.take(size))
	return int(binary.LittleEndian.Uint64(word[:]) >> size)
}

// count reads the length of a list whose elements take at least a byte each.
func (c *cursor) count() int {
	n := c.varint()
	if n > len(c.rest) {
		c.fail()
		return 0
	}
	return n
}

func (c *cursor) byte() byte {
	if taken := c.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

// flagged reads a number whose lowest bit is a flag.
func (c *cursor) flagged() (n int, flag bool) {
	n = c.varint()
	return n >> 1, n&1 != 0
}

// skip passes over n numbers.
func (c *cursor) skip(n int) {
	for ; n > 0 && !c.bad; n-- {
		c.varint()
	}
}

// section reads a section of the file whose slice the cursor has, since padding counts from its start.
func (c *cursor) section(file []byte) (id byte, data []byte) {
	id, size := c.byte(), c.varint()
	if aligned := id&0x80 != 0; aligned {
		alignment := max(c.varint(), 1)
		c.take((alignment - (cap(file)-cap(c.rest))%alignment) % alignment)
	}
	return id & 0x7f, c.take(size)
}
