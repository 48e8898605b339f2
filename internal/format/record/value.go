package record

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
)

// defaultLimit leaves room to multiply several numbers without overflow.
const defaultLimit = 1e24

// Field visits a value under a key, given a pointer to it. It is a bool, a number, or an array, slice, pointer or struct of
// such. A struct's keys are the names of its fields, so it must be a public type, whose names a release never changes.
// A tag such as `stored:"Frame"` gives a field another key.
func (c *Codec) Field(key string, pointer any) {
	v := reflect.ValueOf(pointer).Elem()
	if c.IsReading() {
		// A zero takes no bytes, so it would not replace what reading other fields has put there.
		v.SetZero()
	}
	c.Record(key, func() { c.value(v) })
}

func (c *Codec) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i, name := range c.namesOf(v.Type()) {
			c.Record(name, func() { c.value(v.Field(i)) })
		}
	case reflect.Array, reflect.Slice:
		c.items(v, func(i int) { c.value(v.Index(i)) })
	case reflect.Pointer:
		isSet := !v.IsNil()
		c.Field("set", &isSet)
		if isSet && c.reading {
			v.Set(reflect.New(v.Type().Elem()))
		}
		if isSet {
			c.Record("value", func() { c.value(v.Elem()) })
		}
	case reflect.Float32, reflect.Float64:
		c.float(v)
	default:
		if c.reading {
			c.readWhole(v)
		} else {
			c.writeWhole(v)
		}
	}
}

func (c *Codec) namesOf(t reflect.Type) []string {
	names, known := c.fields[t]
	if !known {
		for i := range t.NumField() {
			field := t.Field(i)
			names = append(names, cmp.Or(field.Tag.Get("stored"), field.Name))
		}
		c.fields[t] = names
	}
	return names
}

func (c *Codec) float(v reflect.Value) {
	switch bits := math.Float64bits(v.Float()); {
	case !c.reading && bits != 0:
		c.data = binary.LittleEndian.AppendUint64(c.data, bits)
	case !c.reading || len(c.data) == 0:
	case len(c.data) == 8:
		v.SetFloat(math.Float64frombits(binary.LittleEndian.Uint64(c.data)))
	default:
		c.Fail(errDamaged)
	}
	if !(math.Abs(v.Float()) <= c.limit) && !math.IsInf(c.limit, 1) {
		c.Fail(fmt.Errorf("it is %g, and must be within ±%g", v.Float(), c.limit))
	}
}

func (c *Codec) writeWhole(v reflect.Value) {
	switch {
	case v.IsZero():
	case v.CanInt():
		c.data = binary.AppendVarint(c.data, v.Int())
	case v.CanUint():
		c.data = binary.AppendUvarint(c.data, v.Uint())
	case v.Bool():
		c.data = append(c.data, 1)
	}
}

func (c *Codec) readWhole(v reflect.Value) {
	if len(c.data) == 0 {
		return
	}
	n, rest := c.number(c.data)
	switch signed := int64(n>>1) ^ -int64(n&1); {
	case len(rest) > 0:
		c.Fail(errDamaged)
	case v.CanInt() && !v.OverflowInt(signed):
		v.SetInt(signed)
	case v.CanUint() && !v.OverflowUint(n):
		v.SetUint(n)
	case v.Kind() == reflect.Bool && n == 1:
		v.SetBool(true)
	default:
		c.Fail(fmt.Errorf("it is out of range for a %s", v.Kind()))
	}
}

// controllerLimit is far past any place, speed or time that a controller reaches.
const controllerLimit = 1e12

// AppendState appends a controller's state, given a pointer to it. The states' methods do not have the names of package
// encoding's interfaces, which would change how gob and other encoders treat them and the structs that embed them.
func AppendState(dst []byte, kind string, state any) ([]byte, error) {
	return Append(dst, kind, func(c *Codec) { c.State("state", state) })
}

// ReadState reads a controller's state, given a pointer to it. After an error it is as it was. It is not generic, since a
// copy for each controller would add to a page's download.
func ReadState(data []byte, kind string, into any) error {
	target := reflect.ValueOf(into).Elem()
	state := reflect.New(target.Type())
	err := Read(data, kind, func(c *Codec) { c.State("state", state.Interface()) })
	if err == nil {
		target.Set(state.Elem())
	}
	return err
}

// State is [Codec.Field] within the limits of a controller.
func (c *Codec) State(key string, state any) {
	c.limit = controllerLimit
	c.Field(key, state)
	c.limit = defaultLimit
}

const plainKind = "value"

// AppendPlain appends a game's own data, given a pointer to it. Its floats may be anything.
func AppendPlain(dst []byte, pointer any) ([]byte, error) {
	return Append(dst, plainKind, func(c *Codec) { c.plain(pointer) })
}

// ReadPlain reads what [AppendPlain] wrote. After an error the data may be half read.
func ReadPlain(data []byte, into any) error {
	reflect.ValueOf(into).Elem().SetZero()
	return Read(data, plainKind, func(c *Codec) { c.plain(into) })
}

func (c *Codec) plain(pointer any) {
	c.limit = math.Inf(1)
	c.Field("value", pointer)
}
