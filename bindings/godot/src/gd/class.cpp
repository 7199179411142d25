#include "gd/class.h"

namespace gd {
namespace {

// Godot keeps pointers into these.
std::list<Method> methods;
std::list<std::list<Method>> overrides_by_class;

using Arguments = std::array<Variant, Variant::most_arguments>;

// Parameters as the C interface describes them.
class Descriptions {
public:
    explicit Descriptions(const std::vector<Parameter> &parameters) {
        for (const Parameter &each : parameters) {
            const Texts &texts = texts_.emplace_back(each);
            uint32_t usage = stored | edited | (each.kind == GDEXTENSION_VARIANT_TYPE_NIL ? any_value : 0U);
            infos_.push_back(
                {each.kind, texts.name.get(), texts.class_name.get(), no_hint, hint_.get(), usage});
        }
    }

    GDExtensionPropertyInfo *get() {
        return infos_.data();
    }

private:
    struct Texts {
        explicit Texts(const Parameter &of)
            : name(Text::name(of.name)), class_name(Text::name(of.class_name)) {
        }
        Text name, class_name;
    };

    Text hint_ = Text::string("");
    std::list<Texts> texts_;
    std::vector<GDExtensionPropertyInfo> infos_;
};

// From code that does not know the types, so they are checked here.
void call_with_variants(void *data, void *instance, const GDExtensionConstVariantPtr *given,
                        GDExtensionInt count, void *result, GDExtensionCallError *error) {
    const Method &method = *static_cast<const Method *>(data);
    auto most = static_cast<int32_t>(method.parameters.size());
    auto least = most - static_cast<int32_t>(method.defaults.size());
    if (count > most) {
        *error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most};
        return;
    }
    if (count < least) {
        *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, least};
        return;
    }
    Arguments arguments;
    for (int32_t i = 0; i < most; i++) {
        arguments[i] = i < count ? *static_cast<const Variant *>(given[i]) : method.defaults[i - least];
        if (!api.variant_can_convert_strict(arguments[i].kind(), method.parameters[i].kind)) {
            *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, method.parameters[i].kind};
            return;
        }
    }
    *static_cast<Variant *>(result) = method.run(instance, arguments.data());
}

void call_with_pointers(void *data, void *instance, const GDExtensionConstTypePtr *given, void *result) {
    const Method &method = *static_cast<const Method *>(data);
    Arguments arguments;
    for (size_t i = 0; i < method.parameters.size(); i++) {
        if (given[i]) { // A null object may come as no pointer at all.
            arguments[i] = Variant::load(method.parameters[i].kind, given[i]);
        }
    }
    Variant value = method.run(instance, arguments.data());
    if (result && !method.results.empty()) {
        value.store(method.results[0].kind, result);
    }
}

void *find_override(void *overrides, GDExtensionConstStringNamePtr name, uint32_t) {
    auto wanted = Variant::load(kind_of<Name>, name).as<std::string>();
    for (Method &method : *static_cast<std::list<Method> *>(overrides)) {
        if (method.name == wanted) {
            return &method;
        }
    }
    return nullptr;
}

} // namespace

Registration::Registration(const char *name, const char *parent, GDExtensionClassCreationInfo5 info)
    : name_(name), overrides_(&overrides_by_class.emplace_back()) {
    info.class_userdata = overrides_;
    info.get_virtual_call_data_func = find_override;
    info.call_virtual_with_data_func = [](void *instance, GDExtensionConstStringNamePtr, void *method,
                                          const GDExtensionConstTypePtr *given, void *result) {
        call_with_pointers(method, instance, given, result);
    };
    api.classdb_register_extension_class5(api.library, Text::name(name).get(), Text::name(parent).get(),
                                          &info);
}

void Registration::add_method(Method added) const {
    Method &method = methods.emplace_back(std::move(added));
    Text name = Text::name(method.name.c_str());
    Descriptions parameters(method.parameters);
    Descriptions results(method.results);
    std::array<GDExtensionClassMethodArgumentMetadata, Variant::most_arguments> metadata = {};
    std::vector<GDExtensionVariantPtr> defaults;
    defaults.reserve(method.defaults.size());
    for (Variant &value : method.defaults) {
        defaults.push_back(&value);
    }

    GDExtensionClassMethodInfo info = {};
    info.name = name.get();
    info.method_userdata = &method;
    info.call_func = call_with_variants;
    info.ptrcall_func = call_with_pointers;
    info.method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT;
    info.has_return_value = !method.results.empty();
    info.return_value_info = results.get();
    info.argument_count = static_cast<uint32_t>(method.parameters.size());
    info.arguments_info = parameters.get();
    info.arguments_metadata = metadata.data();
    info.default_argument_count = static_cast<uint32_t>(defaults.size());
    info.default_arguments = defaults.data();
    api.classdb_register_extension_class_method(api.library, Text::name(name_).get(), &info);
}

void Registration::add_override(Method method) {
    overrides_->push_back(std::move(method));
}

void Registration::add_property(Parameter property, const char *setter, const char *getter, Hint hint,
                                const char *hint_text, uint32_t usage) const {
    Descriptions description({property});
    Text text = Text::string(hint_text);
    description.get()->hint = hint;
    description.get()->hint_string = text.get();
    description.get()->usage = usage;
    api.classdb_register_extension_class_property(api.library, Text::name(name_).get(), description.get(),
                                                  Text::name(setter).get(), Text::name(getter).get());
}

void Registration::group(const char *name) const {
    api.classdb_register_extension_class_property_group(api.library, Text::name(name_).get(),
                                                        Text::string(name).get(), Text::string("").get());
}

void Registration::signal(const char *name, const std::vector<Parameter> &parameters) const {
    api.classdb_register_extension_class_signal(api.library, Text::name(name_).get(), Text::name(name).get(),
                                                Descriptions(parameters).get(),
                                                static_cast<GDExtensionInt>(parameters.size()));
}

void Registration::forget_defaults() {
    for (Method &method : methods) {
        method.defaults.clear();
    }
}

void Registration::attach(Object &object, void *instance, const char *name, const char *parent) {
    object.owner = api.classdb_construct_object2(Text::name(parent).get());
    object.id = api.object_get_instance_id(object.owner);
    api.object_set_instance(object.owner, Text::name(name).get(), instance);
}

// A call by name needs a Variant, which would take a counted object's only reference, and free it.
void Registration::finish_creating(const Object &object) {
    constexpr GDExtensionInt signature = 4023243586;
    const int64_t postinitialize = 0;
    const GDExtensionBool is_reversed = false;
    const GDExtensionConstTypePtr arguments[] = {&postinitialize, &is_reversed};
    api.object_method_bind_ptrcall(
        api.classdb_get_method_bind(Text::name("Object").get(), Text::name("notification").get(), signature),
        object.owner, arguments, nullptr);
}

const GDExtensionPropertyInfo *Registration::make_list(const std::vector<Property> &properties,
                                                       uint32_t &count) {
    count = 0;
    auto *list = new GDExtensionPropertyInfo[properties.size()];
    // A text's address is that of Godot's own form of it.
    for (const Property &each : properties) {
        list[count++] = {each.kind, new Text(Text::name(each.name.c_str())), new Text(Text::name("")),
                         each.hint, new Text(Text::string(each.hint_text)),  each.usage};
    }
    return list;
}

void Registration::free_list(void *, const GDExtensionPropertyInfo *list, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        for (void *text : {list[i].name, list[i].class_name, list[i].hint_string}) {
            delete static_cast<Text *>(text);
        }
    }
    delete[] list;
}

bool Registration::apply_hint(const std::pair<Hint, std::string> &hint, GDExtensionPropertyInfo &property) {
    if (hint.first != no_hint) {
        property.hint = hint.first;
        Variant(hint.second).store(kind_of<std::string>, property.hint_string);
    }
    return hint.first != no_hint;
}

} // namespace gd
