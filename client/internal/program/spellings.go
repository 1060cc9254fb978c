package program

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"strconv"
)

// spellings lists what exporters write in a way that some plugins do not read.
type spellings struct {
	wideBools   []span // the digits of constants that spend a byte on each i1
	channels    []span // the ids of collectives' channels
	lastChannel int64  // the greatest id of any channel
	resources   []resource
	blobs       map[string]span // the digits of each resource
}

// resource is a constant whose value stands at the end of the file.
type resource struct {
	span
	name string
}

// noteHex looks at the type of a hexadecimal constant.
func (o *outliner) noteHex() {
	digits, ahead := span{o.tok.start + len(`"0x`), o.tok.end - 1}, lex(o.src, span{o.tok.end, o.limit})
	if !ahead.accept('>') || !ahead.accept(':') || !ahead.is("tensor") {
		return
	}
	// A type of this kind is a few tokens long; reading no more keeps the pass linear.
	start := ahead.tok.start
	if ahead.next(); ahead.accept('<') && bytes.HasSuffix(ahead.bytes(ahead.tok.span), []byte("xi1")) && ahead.accept(kindWord) {
		if shape, err := o.shapeOf(o.src, span{start, ahead.tok.end}); err == nil && shape.Len() > 1 && 2*shape.Len() == digits.end-digits.start {
			o.wideBools = append(o.wideBools, digits)
		}
	}
}

// noteChannel looks at a <handle = 1, type = 1>.
func (o *outliner) noteChannel() {
	ahead := lex(o.src, span{o.tok.end, o.limit})
	if !ahead.accept('<') || !ahead.is("handle") || !ahead.accept(kindWord) || !ahead.accept('=') {
		return
	}
	// Sends and receives are paired by their ids, and the id 0 means that there is no channel.
	if id, err := strconv.ParseInt(ahead.text(ahead.tok.span), 10, 62); err == nil && id > 0 {
		if o.lastChannel = max(o.lastChannel, id); !o.transfer {
			o.channels = append(o.channels, ahead.tok.span)
		}
	}
}

// noteResource looks at a dense_resource<name>.
func (o *outliner) noteResource() {
	ahead := lex(o.src, span{o.tok.end, o.limit})
	if ahead.accept('<') && (ahead.accept(kindWord) || ahead.accept(kindString)) && ahead.tok.kind == '>' {
		o.resources = append(o.resources, resource{span{o.tok.start, ahead.tok.end}, string(o.name(ahead.last))})
	}
}

// metadata reads {-# dialect_resources: { builtin: { name: "0x..." } } #-}.
func (o *outliner) metadata() {
	const alignment = len(`"0x04000000`) // comes before the value
	if o.blobs == nil {
		o.blobs = map[string]span{}
	}
	for depth := len(o.open); len(o.open) >= depth && !o.done(); {
		key := o.last
		if o.next(); o.last.kind == ':' && bytes.HasPrefix(o.bytes(o.tok.span), []byte(`"0x`)) && o.tok.end-o.tok.start > alignment {
			o.blobs[string(o.name(key))] = span{o.tok.start + alignment, o.tok.end - 1}
		}
	}
	o.next()
}

// inlineResources moves the values of resources into their constants, which is
// where XLA reads them. It returns nil if there are none.
func (s *spellings) inlineResources(src []byte) ([]byte, error) {
	if len(s.resources) == 0 {
		return nil, nil
	}
	var edits []edit
	size := len(src)
	for _, digits := range s.blobs {
		edits, size = append(edits, edit{span: digits}), size-(digits.end-digits.start)
	}
	for _, r := range s.resources {
		digits, ok := s.blobs[r.name]
		if !ok {
			return nil, &textError{src[:r.start], fmt.Errorf("the file lacks the value of the resource %s; export the program again without eliding large constants", excerpt([]byte(r.name)))}
		}
		if size += digits.end - digits.start; size > MaxBytes {
			return nil, errTooLarge(size)
		}
	}
	for _, r := range s.resources {
		digits := s.blobs[r.name]
		edits = append(edits, edit{r.span, `dense<"0x` + string(src[digits.start:digits.end]) + `">`})
	}
	return applyEdits(src, edits), nil
}

// olderSpellings returns the edits that an old plugin needs.
func (s *spellings) olderSpellings(src []byte) (edits []edit) {
	for _, digits := range s.wideBools {
		edits = append(edits, edit{digits, packBools(src[digits.start:digits.end])})
	}
	// Current JAX gives all collectives one channel, and older XLA wants one for each.
	seen, next := map[string]bool{}, s.lastChannel
	for _, at := range s.channels {
		id := string(src[at.start:at.end])
		if seen[id] {
			next++
			edits = append(edits, edit{at, strconv.FormatInt(next, 10)})
		}
		seen[id] = true
	}
	return edits
}

// packBools rewrites the digits of an i1 constant from a byte for each element, as
// current MLIR prints it, to a bit for each, which is all that older MLIR reads.
func packBools(digits []byte) string {
	packed := make([]byte, (len(digits)/2+7)/8)
	for i := range len(digits) / 2 {
		if digits[2*i] != '0' || digits[2*i+1] != '0' {
			packed[i/8] |= 1 << (i % 8)
		}
	}
	return hex.EncodeToString(packed)
}
