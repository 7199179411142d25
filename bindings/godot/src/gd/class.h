// Makes a C++ class a class of Godot's, with the methods, properties and signals that scripts see.
#pragma once

#include "gd/variant.h"

#include <functional>
#include <list>
#include <utility>

namespace gd {

enum Hint : uint32_t {
    no_hint = 0,
    hint_range = 1,
    hint_enum = 2,
    hint_suggestions = 3,
    hint_file = 13,
    hint_resource = 17
};

enum Usage : uint32_t {
    stored = 2,
    edited = 4,
    checkable = 16,
    checked = 32,
    any_value = 1U << 17
};

// One that only some objects of a class have.
struct Property {
    Kind kind;
    std::string name;
    Hint hint;
    const char *hint_text;
    uint32_t usage;
};

// The base of our classes. Each also names its `class_name` and `parent_name`, and may hide what is here.
class Object {
public:
    // Held during each call from Godot.
    struct Guard {};

    // With properties that depend on the object, it has is_extra, list_extras, set_extra and get_extra.
    static constexpr bool has_extras = false;

    void notified(int32_t) {
    }

    // Gives the inspector's hint for a property, if that depends on the object.
    std::pair<Hint, std::string> hint_for(const std::string &) const {
        return {};
    }

    // A counted object may not be asked for itself in its constructor or destructor.
    Variant self() const {
        return Variant::object(owner);
    }

    GDExtensionObjectPtr owner = nullptr;
    uint64_t id = 0;
};

struct Parameter {
    Kind kind;
    const char *name = "";
    const char *class_name = "";
};

struct Method {
    std::string name;
    std::vector<Parameter> parameters;
    std::vector<Parameter> results; // None or one.
    std::vector<Variant> defaults;  // Of the last parameters.
    std::function<Variant(void *instance, const Variant *arguments)> run;
};

// What does not depend on the C++ type.
class Registration {
public:
    void group(const char *name) const;
    void signal(const char *name, const std::vector<Parameter> &parameters = {}) const;

    // Lets go of every default value, while Godot can still free it.
    static void forget_defaults();

protected:
    Registration(const char *name, const char *parent, GDExtensionClassCreationInfo5 info);

    void add_method(Method added) const;
    void add_override(Method method);
    void add_property(Parameter property, const char *setter, const char *getter, Hint hint,
                      const char *hint_text, uint32_t usage) const;
    static void attach(Object &object, void *instance, const char *name, const char *parent);
    static void finish_creating(const Object &object);
    static bool apply_hint(const std::pair<Hint, std::string> &hint, GDExtensionPropertyInfo &property);
    static const GDExtensionPropertyInfo *make_list(const std::vector<Property> &properties, uint32_t &count);
    static void free_list(void *instance, const GDExtensionPropertyInfo *list, uint32_t count);

private:
    const char *name_;
    std::list<Method> *overrides_;
};

template <typename T, typename = void>
inline constexpr Parameter parameter_of = {kind_of<T>};
template <typename T>
inline constexpr Parameter parameter_of<T, std::void_t<typename T::Class>> = {kind_of<T>, "",
                                                                              T::Class::class_name};

template <typename T>
class Class : public Registration {
public:
    explicit Class(bool is_exposed = true)
        : Registration(T::class_name, T::parent_name, describe(is_exposed)) {
    }

    // A new counted object, which `reference` then keeps.
    static T &create(Variant &reference) {
        T *instance = construct(true);
        reference = instance->self();
        return *instance;
    }

    template <typename Function>
    void method(const char *name, Function function, const std::vector<const char *> &parameters = {},
                std::vector<Variant> defaults = {}) {
        Method method = wrap(name, function);
        for (size_t i = 0; i < parameters.size(); i++) {
            method.parameters.at(i).name = parameters[i];
        }
        method.defaults = std::move(defaults);
        add_method(std::move(method));
    }

    // Implements a virtual method of the parent. It may leave off the last parameters.
    template <typename Function>
    void implement(const char *name, Function function) {
        add_override(wrap(name, function));
    }

    // With the methods set_NAME, and get_NAME or else `getter_name`.
    template <typename Setter, typename Getter>
    void property(const char *name, Setter setter, Getter getter, const char *getter_name = nullptr,
                  Hint hint = no_hint, const char *hint_text = "", uint32_t usage = stored | edited) {
        std::string set = std::string("set_") + name;
        Method get = wrap(getter_name ? getter_name : std::string("get_") + name, getter);
        Parameter value = get.results.at(0);
        value.name = name;
        method(set.c_str(), setter, {name});
        add_method(get);
        add_property(value, set.c_str(), get.name.c_str(), hint, hint_text, usage);
    }

private:
    static T *construct(bool should_notify) {
        T *instance = new T;
        {
            [[maybe_unused]] typename T::Guard guard;
            attach(*instance, instance, T::class_name, T::parent_name);
        }
        if (should_notify) {
            finish_creating(*instance);
        }
        return instance;
    }

    static GDExtensionClassCreationInfo5 describe(bool is_exposed) {
        GDExtensionClassCreationInfo5 info = {};
        info.is_exposed = is_exposed;
        info.create_instance_func = [](void *, GDExtensionBool notify) { return construct(notify)->owner; };
        info.free_instance_func = [](void *, void *instance) {
            [[maybe_unused]] typename T::Guard guard;
            delete static_cast<T *>(instance);
        };
        info.notification_func = [](void *instance, int32_t what, GDExtensionBool) {
            static_cast<T *>(instance)->notified(what);
        };
        info.validate_property_func = [](void *instance,
                                         GDExtensionPropertyInfo *property) -> GDExtensionBool {
            [[maybe_unused]] typename T::Guard guard;
            auto name = Variant::load(kind_of<Name>, property->name).template as<std::string>();
            return apply_hint(static_cast<T *>(instance)->hint_for(name), *property);
        };
        if constexpr (T::has_extras) {
            describe_extras(info);
        }
        return info;
    }

    // Godot asks these first about every property.
    static void describe_extras(GDExtensionClassCreationInfo5 &info) {
        info.set_func = [](void *instance, const void *property, const void *value) -> GDExtensionBool {
            auto name = Variant::load(kind_of<Name>, property).template as<std::string>();
            if (!T::is_extra(name)) {
                return false;
            }
            [[maybe_unused]] typename T::Guard guard;
            static_cast<T *>(instance)->set_extra(name, *static_cast<const Variant *>(value));
            return true;
        };
        info.get_func = [](void *instance, const void *property, void *value) -> GDExtensionBool {
            auto name = Variant::load(kind_of<Name>, property).template as<std::string>();
            if (!T::is_extra(name)) {
                return false;
            }
            [[maybe_unused]] typename T::Guard guard;
            *static_cast<Variant *>(value) = static_cast<T *>(instance)->get_extra(name);
            return true;
        };
        info.get_property_list_func = [](void *instance, uint32_t *count) {
            [[maybe_unused]] typename T::Guard guard;
            return make_list(static_cast<T *>(instance)->list_extras(), *count);
        };
        info.free_property_list_func = free_list;
    }

    template <typename Result, typename Base, typename... Parameters>
    static Method wrap(const std::string &name, Result (Base::*function)(Parameters...)) {
        return wrap_as<Result, std::decay_t<Parameters>...>(name, function,
                                                            std::index_sequence_for<Parameters...>());
    }

    template <typename Result, typename Base, typename... Parameters>
    static Method wrap(const std::string &name, Result (Base::*function)(Parameters...) const) {
        return wrap_as<Result, std::decay_t<Parameters>...>(name, function,
                                                            std::index_sequence_for<Parameters...>());
    }

    // A data member is its own getter.
    template <typename Value, typename Base, typename = std::enable_if_t<!std::is_function_v<Value>>>
    static Method wrap(const std::string &name, Value Base::*member) {
        return wrap_as<Value>(name, member, std::index_sequence<>());
    }

    template <typename Result, typename... Parameters, typename Function, size_t... Index>
    static Method wrap_as(const std::string &name, Function function, std::index_sequence<Index...>) {
        Method method = {name, {parameter_of<Parameters>...}, {}, {}, {}};
        if constexpr (!std::is_void_v<Result>) {
            method.results.push_back(parameter_of<Result>);
        }
        method.run = [function](void *instance, [[maybe_unused]] const Variant *arguments) -> Variant {
            [[maybe_unused]] typename T::Guard guard;
            T &object = *static_cast<T *>(instance);
            if constexpr (std::is_void_v<Result>) {
                std::invoke(function, object, arguments[Index].as<Parameters>()...);
                return {};
            } else {
                return std::invoke(function, object, arguments[Index].as<Parameters>()...);
            }
        };
        return method;
    }
};

} // namespace gd
