package program

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// operation is an operation that the translator replaces, from its name to the end of its type.
type operation struct {
	span
	operands        []string
	attributes      dict // however they are written; one without a name is under ""
	arguments       []argument
	body            span // of its region, without the braces and the block's label
	inputs, outputs []span
}

type argument struct {
	name string
	typ  span
}

// operation reads an operation, in custom or generic syntax.
func (l *lexer) operation() operation {
	op := operation{span: l.tok.span}
	generic := l.tok.kind == kindString
	for l.next(); !l.accept(':') && !l.atClosing() && !l.is("loc"); {
		switch {
		case l.tok.kind == '%':
			op.operands = append(op.operands, l.text(l.skip().span))
		case l.tok.kind == '(' && generic && l.last.end != op.end:
			l.next()
			op.region(l)
			l.expect(')', `")"`)
		case l.tok.kind == '(' && (l.last.end == op.end || l.last.kind == '@'):
			l.list("()", func() { op.operands = append(op.operands, l.text(l.skip().span)) })
		case l.tok.kind == '(':
			op.arguments = l.arguments()
			op.region(l)
		case l.tok.kind == '<' && generic:
			op.attributes.entries = append(op.attributes.entries, l.properties().entries...)
		case l.tok.kind == '{':
			op.attributes.entries = append(op.attributes.entries, l.dict().entries...)
		case l.tok.kind == kindWord:
			name := l.text(l.skip().span)
			l.expect('=', `"="`)
			op.attributes.entries = append(op.attributes.entries, entry{name: name, value: l.skip().span})
		case !l.accept(','):
			op.attributes.entries = append(op.attributes.entries, entry{value: l.skip().span})
		}
	}
	switch {
	case l.last.kind != ':':
	case l.tok.kind == '(':
		op.inputs, op.outputs = l.functionType()
	default:
		for more := true; more; more = l.accept(',') {
			op.inputs = append(op.inputs, l.term())
		}
	}
	if op.end = l.last.end; len(op.operands) != len(op.inputs) {
		l.failAt(op.start, "this operation has %d operands and %d types", len(op.operands), len(op.inputs))
		return operation{span: op.span}
	}
	return op
}

func (l *lexer) arguments() (arguments []argument) {
	l.list("()", func() {
		name := l.text(l.tok.span)
		l.expect('%', "an argument")
		l.expect(':', "a type")
		arguments = append(arguments, argument{name, l.term()})
		l.skipLocation()
	})
	return arguments
}

func (op *operation) region(l *lexer) {
	l.expect('{', "a region")
	if l.accept('^') {
		if l.tok.kind == '(' {
			op.arguments = l.arguments()
		}
		l.expect(':', `":"`)
	}
	op.body = span{l.last.end, l.last.end}
	for !l.atClosing() {
		op.body.end = l.skip().end
	}
	l.expect('}', `"}"`)
}

// attribute returns the text of the first of these attributes that an operation has.
func (w *walk) attribute(op operation, names ...string) string {
	for _, name := range names {
		if value, ok := op.attributes.get(name); ok {
			return w.value(value)
		}
	}
	return ""
}

// sdyOperation translates an operation of the sdy dialect.
func (w *walk) sdyOperation(name string) {
	if name == "sdy.constant" {
		w.edits = append(w.edits, edit{w.tok.span, strings.Replace(w.text(w.tok.span), "sdy", "stablehlo", 1)})
		w.next()
		return
	}
	if !slices.Contains([]string{"sdy.sharding_constraint", "sdy.reshard", "sdy.sharding_group", "sdy.manual_computation", "sdy.return"}, name) {
		w.fail("the operation %s has no counterpart", name)
		return
	}
	op := w.operation()
	var text string
	switch {
	case name == "sdy.manual_computation":
		text = w.manualComputation(op)
	case name == "sdy.return" && w.leave != nil:
		text = w.leave(op)
	case name == "sdy.sharding_group":
		text = w.group(op, w.attribute(op, "group_id"))
	default:
		text = w.constraint(op, w.attribute(op, "sharding", ""))
	}
	w.edits = append(w.edits, edit{op.span, text})
}

// carriedOperation translates a custom call that stands for an sdy operation, and reports whether this is one.
func (w *walk) carriedOperation() bool {
	ahead := lex(w.code, span{w.tok.start, w.limit})
	op := ahead.operation()
	whole := strings.Trim(w.attribute(op, "call_target_name", ""), `@"`)
	_, target, isCarried := strings.Cut(whole, carriedPrefix)
	sharding := w.carried(op.attributes, carriedSharding)
	if !isCarried && (whole != targetSharding || sharding == "") {
		return false
	}
	op = w.operation()
	var text string
	axes := manualAxes(w.carried(op.attributes, carriedManualAxes))
	switch target {
	case "", targetResult:
		text = w.constraint(op, sharding)
	case targetGroup:
		if text = w.group(op, w.carried(op.attributes, carriedGroup)); len(op.outputs) > 0 {
			text = "stablehlo.tuple : tuple<> " + text // its result is an empty tuple
		}
	case targetEnter:
		w.entered = append([]string{}, axes...)
		text = w.boundary(op, w.carried(op.attributes, carriedIn), axes, true)
	case targetLeave:
		w.entered = nil
		text = w.boundary(op, w.carried(op.attributes, carriedOut), axes, false)
	default:
		w.failAt(op.start, "the custom call @%s%s has no counterpart", carriedPrefix, target)
	}
	w.edits = append(w.edits, edit{op.span, text})
	return true
}

func (s step) text(operand, from, to string) string {
	return fmt.Sprintf(`stablehlo.custom_call @%s(%s) {backend_config = "%s", %s} : (%s) -> %s`, s.target, operand, s.config, gspmdAttribute(s.hlo), from, to)
}

// shape returns the shape of a type, or zero for one that no buffer has.
func (w *walk) shape(typ span) dtype.Shape {
	if shape, err := w.Program.text.shapeOf(w.code, typ); err == nil {
		return shape
	}
	return dtype.Shape{}
}

func (w *walk) constraint(op operation, text string) string {
	all := w.shardings(op.span, text)
	if len(op.operands) != 1 || len(all) != 1 {
		w.failAt(op.start, "this operation needs one operand and one sharding")
		return ""
	}
	s, err := w.place.constraint(all[0], w.shape(op.inputs[0]), w.manual)
	w.check(op.span, err)
	return s.text(op.operands[0], w.value(op.inputs[0]), w.value(op.inputs[0]))
}

func (w *walk) group(op operation, text string) string {
	id, err := groupID(text)
	if w.check(op.span, err); len(op.operands) != 1 {
		w.failAt(op.start, "a sharding group needs one operand")
		return ""
	}
	return fmt.Sprintf(`%%%sgroup%d = stablehlo.custom_call @Sharding(%s) {has_side_effect = true, %s} : (%s) -> %[5]s`,
		w.prefix, op.start, op.operands[0], gspmdAttribute(fmt.Sprintf("{unknown shard_as %d}", id)), w.value(op.inputs[0]))
}

// fresh makes up names for n values.
func (w *walk) fresh(stem string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf("%%%s%s%d", w.prefix, stem, i)
	}
	return names
}

// crossAll returns the operations that take values across a manual computation's boundary.
func (w *walk) crossAll(op operation, text string, from, to []string, global, local []span, axes []string, enter bool) string {
	all := w.shardings(op.span, text)
	if n := len(all); len(from) != n || len(to) != n || len(global) != n || len(local) != n {
		w.failAt(op.start, "this manual computation has %d shardings for %d values outside and %d inside", n, len(global), len(local))
		return ""
	}
	var ops strings.Builder
	for i, s := range all {
		before, after, outside := w.value(global[i]), w.value(local[i]), w.shape(global[i])
		if !enter {
			before, after = after, before
		}
		if outside.DType == dtype.Token {
			fmt.Fprintf(&ops, "%s = stablehlo.after_all %s : %s\n", to[i], from[i], before)
			continue
		}
		steps, err := w.place.cross(s, outside, w.shape(local[i]), w.manual, axes, enter)
		if w.check(op.span, err); err != nil {
			return ""
		}
		operand := from[i]
		if len(steps) > 1 {
			operand = "%" + w.prefix + "placed_" + to[i][1:]
			fmt.Fprintf(&ops, "%s = %s\n", operand, steps[0].text(from[i], before, before))
		}
		fmt.Fprintf(&ops, "%s = %s\n", to[i], steps[len(steps)-1].text(operand, before, after))
	}
	return ops.String()
}

func (w *walk) typeList(types []span) string {
	texts := make([]string, len(types))
	for i, typ := range types {
		texts[i] = w.value(typ)
	}
	return strings.Join(texts, ", ")
}

func (w *walk) returning(values []string, types []span) string {
	return fmt.Sprintf(`"func.return"(%s) : (%s) -> ()`, strings.Join(values, ", "), w.typeList(types))
}

// outlined adds a function with an operation's type, and returns a call of it that can take the operation's place.
// The compiler inlines it before it partitions.
func (w *walk) outlined(op operation, parameters []string, body ...[]byte) string {
	name := fmt.Sprintf("@%smanual%d", w.prefix, len(w.functions))
	declared := make([]string, len(parameters))
	for i, parameter := range parameters {
		declared[i] = parameter + ": " + w.value(op.inputs[i])
	}
	w.add(fmt.Appendf(nil, "func.func private %s(%s) -> (%s) {\n", name, strings.Join(declared, ", "), w.typeList(op.outputs)),
		slices.Concat(body...), []byte("\n}"))
	return fmt.Sprintf("func.call %s(%s) : (%s) -> (%s)", name, strings.Join(op.operands, ", "), w.typeList(op.inputs), w.typeList(op.outputs))
}

func (w *walk) manualComputation(op operation) string {
	axes, parameters := manualAxes(w.attribute(op, "manual_axes")), w.fresh("in", len(op.inputs))
	var names []string
	var types []span
	for _, a := range op.arguments {
		names, types = append(names, a.name), append(types, a.typ)
	}
	enter := w.crossAll(op, w.attribute(op, "in_shardings"), parameters, names, op.inputs, types, axes, true)
	body := w.walk(op.body, slices.Concat(w.manual, axes))
	body.leave = func(ret operation) string {
		results := w.fresh("out", len(op.outputs))
		return w.crossAll(op, w.attribute(op, "out_shardings"), ret.operands, results, op.outputs, ret.inputs, axes, false) + w.returning(results, op.outputs)
	}
	return w.outlined(op, parameters, []byte(enter), body.render(op.body))
}

// boundary translates one end of a manual computation in XLA's carried form.
func (w *walk) boundary(op operation, shardings string, axes []string, enter bool) string {
	parameters, results, global, local := w.fresh("in", len(op.inputs)), w.fresh("out", len(op.outputs)), op.inputs, op.outputs
	if !enter {
		global, local = local, global
	}
	return w.outlined(op, parameters, []byte(w.crossAll(op, shardings, parameters, results, global, local, axes, enter)+w.returning(results, op.outputs)))
}
