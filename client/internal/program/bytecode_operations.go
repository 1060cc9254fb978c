package program

// role says which attribute of an operation names functions, if one does.
type role struct {
	key      string // its name
	place    int    // its place among the properties, which are sorted by name; negative from the end
	optional bool   // its index then has a flag for whether it is there
}

var (
	defines    = role{key: "sym_name", place: -2}
	calls      = role{key: "callee", place: 1}
	decomposes = role{key: "decomposition", place: 1}
	mayCall    = role{key: "called_computations", place: 3, optional: true}
	listsCalls = role{key: mayCall.key, place: mayCall.place}

	roles = map[string]role{
		"func.func": defines, "vhlo.func_v1": defines,
		"func.call": calls, "vhlo.call_v1": calls,
		"stablehlo.composite": decomposes, "mhlo.composite": decomposes, "vhlo.composite_v1": decomposes, "vhlo.composite_v2": decomposes,
		"stablehlo.custom_call": mayCall, "mhlo.custom_call": mayCall, "vhlo.custom_call_v1": listsCalls, "vhlo.custom_call_v2": listsCalls,
	}
)

// The parts that an operation has.
const (
	hasAttributes = 1 << iota
	hasResults
	hasOperands
	hasSuccessors
	hasRegions
	hasUseOrders
	hasProperties
)

// body is what matters of a function in bytecode.
type body struct {
	name  int // a string
	depth int // of its deepest region
	calls []call
}

// call is an attribute that names a function or lists some, and the depth of its operation.
type call struct{ attribute, depth int }

// walker reads the operations of bytecode.
type walker struct {
	*bytecode
	bodies  []*body
	current *body
	found   map[lookup]int // since many operations may share one large dictionary
	tooDeep bool
}

type lookup struct {
	dictionary int
	key        string
}

// checkOperations refuses regions and calls that nest too deeply, and recursion.
func (b *bytecode) checkOperations(section []byte) error {
	w, c := &walker{bytecode: b, found: map[lookup]int{}}, &cursor{rest: section}
	switch w.block(c, 0); {
	case w.tooDeep:
		return errTooDeep
	case c.bad:
		return errBytecode
	}
	return w.checkCalls()
}

func (w *walker) block(c *cursor, depth int) {
	operations, hasArguments := c.flagged()
	if hasArguments {
		arguments := c.count()
		for range arguments {
			if _, located := c.flagged(); located || w.version < sinceShortArguments {
				c.varint()
			}
		}
		if w.version >= sinceUseOrders && c.byte() != 0 {
			skipUseOrders(c, arguments)
		}
	}
	for ; operations > 0 && !c.bad; operations-- {
		w.operation(c, depth)
	}
}

// skipUseOrders passes over the order of the uses of some of a number of values.
func skipUseOrders(c *cursor, values int) {
	orders := 1
	if values > 1 {
		orders = c.count()
	}
	for range orders {
		if values > 1 {
			c.varint() // which value
		}
		n, _ := c.flagged()
		c.skip(n)
	}
}

func (w *walker) operation(c *cursor, depth int) {
	r, parts := element(w.operations, c.varint()), c.byte()
	field := func(part byte, read func() int, absent int) int {
		if parts&part == 0 {
			return absent
		}
		return read()
	}
	c.varint() // its location
	dictionary, properties := field(hasAttributes, c.varint, -1), field(hasProperties, c.varint, -1)
	results := field(hasResults, c.count, 0)
	c.skip(results)
	c.skip(field(hasOperands, c.count, 0))
	c.skip(field(hasSuccessors, c.count, 0))
	if parts&hasUseOrders != 0 && w.version >= sinceUseOrders {
		skipUseOrders(c, results)
	}

	switch {
	case r == defines && depth <= 1 && w.current == nil: // those of an inner module are out of reach
		w.current = &body{name: w.symbol(w.find(r, dictionary, properties))}
		w.bodies = append(w.bodies, w.current)
		defer func() { w.current = nil }()
	case r != defines && r.key != "" && w.current != nil:
		if attribute := w.find(r, dictionary, properties); attribute >= 0 && attribute < w.attributes {
			w.current.calls = append(w.current.calls, call{attribute, depth})
		}
	}
	if parts&hasRegions != 0 {
		w.regions(c, depth+1)
	}
}

func (w *walker) regions(c *cursor, depth int) {
	if depth > MaxNesting {
		w.tooDeep = true
		c.fail()
		return
	}
	if w.current != nil {
		w.current.depth = max(w.current.depth, depth)
	}
	regions, isolated := c.flagged()
	inner := c
	if regions > 0 && isolated && w.version >= sinceNestedSections {
		_, data := c.section(w.file)
		inner = &cursor{rest: data}
	}
	for ; regions > 0 && !inner.bad; regions-- {
		blocks := inner.count()
		if blocks > 0 {
			inner.varint() // the number of values
		}
		for ; blocks > 0 && !inner.bad; blocks-- {
			w.block(inner, depth)
		}
	}
	if inner.bad {
		c.fail()
	}
}

// find returns the attribute that has a role in an operation, or -1.
func (w *walker) find(r role, dictionary, properties int) int {
	if properties < 0 {
		key := lookup{dictionary, r.key}
		if _, seen := w.found[key]; !seen {
			w.found[key] = -1
			for name, value := range w.dictionary(dictionary) {
				if name == r.key {
					w.found[key] = value
				}
			}
		}
		return w.found[key]
	}
	const most = 16 // more than any of these operations has
	fields, c := make([]int, 0, most), cursor{rest: element(w.properties, properties)}
	for len(c.rest) > 0 && len(fields) < most {
		fields = append(fields, c.varint())
	}
	place := min(r.place, len(fields)-1) // a call once had no property but its callee
	if r.place < 0 {
		place = len(fields) + r.place
	}
	switch field := element(fields, place); {
	case place < 0 || r.optional && field&1 == 0:
		return -1
	case r.optional:
		return field >> 1
	default:
		return field
	}
}

// checkCalls walks a graph of the functions and, after them, the attributes by
// which they call each other. A list of callees is thus read once, however often it is used.
func (w *walker) checkCalls() error {
	functions := len(w.bodies)
	numbers := make(map[int]int, functions)
	for i, f := range w.bodies {
		numbers[f.name] = i
	}
	delete(numbers, -1)
	// The module's own level is counted once, and not again for each call.
	at, err := checkDepths(functions+w.attributes, MaxNesting-1, func(node int, descend func(to, by int)) int {
		if node < functions {
			for _, c := range w.bodies[node].calls {
				if callee, defined := numbers[w.symbol(c.attribute)]; defined {
					descend(callee, max(c.depth-1, 1))
				} else {
					descend(functions+c.attribute, max(c.depth-1, 1))
				}
			}
			return w.bodies[node].depth - 1
		}
		if k, list := w.attribute(node - functions); k == builtinArray || k == vhloArray {
			for range list.count() {
				if callee, defined := numbers[w.symbol(list.varint())]; defined {
					descend(callee, 0)
				}
			}
		}
		return 0
	})
	if err == nil {
		return nil
	}
	if at >= functions { // a list, whose first function stands for it
		_, list := w.attribute(at - functions)
		list.count()
		at = numbers[w.symbol(list.varint())]
	}
	return callError(string(element(w.strings, w.bodies[at].name)), err)
}
