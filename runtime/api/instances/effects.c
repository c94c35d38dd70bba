// What Attachment, ParticleEmitter, Sparkles and Trail have beside their rows in the class table.
#include "api/api.h"
#include "world/attachment.h"

enum { USUAL_BURST = 16, LARGEST_BURST = 10000 };

static CFrame world_frame(lua_State *L) {
  CFrame frame;
  attachment_locate(api_self(L, CLASS_ATTACHMENT), api_lens(), &frame);
  return frame;
}

static int write_world_frame(lua_State *L, Instance *attachment, CFrame frame) {
  CFrame base = attachment_base(attachment, api_lens());
  api_write(L, attachment, field_of(PROP_ATTACHMENT_CFRAME), value_frame(cframe_to_object(&base, &frame)));
  return 0;
}

static int give_value(lua_State *L, Value value) {
  api_push_value(L, &value);
  return 1;
}

static int get_world_frame(lua_State *L) { return give_value(L, value_frame(world_frame(L))); }

static int set_world_frame(lua_State *L) {
  Instance *attachment = api_self(L, CLASS_ATTACHMENT);
  Value value = api_check_value(L, 3);
  if (value.type != VALUE_CFRAME)
    return luaL_error(L, "WorldCFrame must be of type CFrame, not %s", value_type_name(value.type));
  return write_world_frame(L, attachment, value.frame);
}

static PropertyId world_view(lua_State *L) {
  return strcmp(lua_tostring(L, 2), "WorldPosition") == 0 ? PROP_POSITION : PROP_ORIENTATION;
}

static int get_world_view(lua_State *L) {
  Value whole = value_frame(world_frame(L));
  return give_value(L, property_view(world_view(L), &whole));
}

static int set_world_view(lua_State *L) {
  Value whole = value_frame(world_frame(L)), part = value_vector(api_check_vector(L, 3));
  return write_world_frame(L, api_to_instance(L, 1), property_merge(world_view(L), &whole, &part).frame);
}

static bool names_world(lua_State *L) { return *lua_tostring(L, 2) == 'W'; }
static bool names_secondary(lua_State *L) { return strstr(lua_tostring(L, 2), "Secondary") != NULL; }

static CFrame frame_of_axis(lua_State *L) {
  if (names_world(L)) return world_frame(L);
  return api_read(api_self(L, CLASS_ATTACHMENT), field_of(PROP_ATTACHMENT_CFRAME)).frame;
}

static int get_axis(lua_State *L) { return give_vector(L, frame_of_axis(L).rotation.col[names_secondary(L)]); }

// The other axis stays as near to its old direction as a right angle allows.
static int set_axis(lua_State *L) {
  CFrame frame = frame_of_axis(L);
  Vec3 *axes = frame.rotation.col, wanted = vec3_unit(api_check_vector(L, 3));
  if (!vec3_is_finite(wanted)) return luaL_error(L, "%s must be finite, and not zero", lua_tostring(L, 2));
  int set = names_secondary(L), other = !set;
  Vec3 rest = glms_vec3_sub(axes[other], glms_vec3_scale(wanted, glms_vec3_dot(axes[other], wanted)));
  axes[other] = vec3_length(rest) > 1e-3 ? vec3_unit(rest) : vec3_unit(glms_vec3_cross(axes[2], wanted));
  axes[set] = wanted;
  axes[2] = glms_vec3_cross(axes[0], axes[1]);
  if (names_world(L)) return write_world_frame(L, api_to_instance(L, 1), frame);
  api_write(L, api_to_instance(L, 1), field_of(PROP_ATTACHMENT_CFRAME), value_frame(frame));
  return 0;
}

// Pages act on the growth of a count, so calls that come close together all show.
static int count_up(lua_State *L, Instance *instance, PropertyId counter, int64_t step) {
  const Process *process = process_current();
  if (process_is_tool(process) && !process_is_local(process) && !process_owns(process, instance))
    return luaL_error(L, "a tool can do that only to a %s of its own", classes[instance->class].name);
  api_write(L, instance, field_of(counter), value_integer(api_read(instance, field_of(counter)).integer + step));
  return 0;
}

static int l_emit(lua_State *L) {
  Instance *emitter = api_self(L, CLASS_PARTICLE_EMITTER);
  double count = luaL_optnumber(L, 2, USUAL_BURST);
  return count_up(L, emitter, PROP_EMITTED, count > 0 ? (int64_t)fmin(count, LARGEST_BURST) : 0);
}

static int l_clear_particles(lua_State *L) {
  return count_up(L, api_self(L, CLASS_PARTICLE_EMITTER), PROP_EMITTER_CLEARS, 1);
}
static int l_clear_trail(lua_State *L) { return count_up(L, api_self(L, CLASS_TRAIL), PROP_TRAIL_CLEARS, 1); }

static int get_spread(lua_State *L) {
  return give_number(L, api_read(api_self(L, CLASS_PARTICLE_EMITTER), field_of(PROP_EMITTER_SPREAD)).vector2.x);
}

static int set_spread(lua_State *L) {
  Instance *emitter = api_self(L, CLASS_PARTICLE_EMITTER);
  float degrees = (float)luaL_checknumber(L, 3);
  api_write(L, emitter, field_of(PROP_EMITTER_SPREAD), (Value){VALUE_VECTOR2, .vector2 = {{degrees, degrees}}});
  return 0;
}

static int get_sparkle_color(lua_State *L) {
  return give_value(L, api_read(api_self(L, CLASS_SPARKLES), field_of(PROP_SPARKLES_COLOR)));
}

static int set_sparkle_color(lua_State *L) {
  lua_setfield(L, 1, "SparkleColor");
  return 0;
}

// clang-format off
const ApiType api_attachment = {
    .name = "Attachment",
    .getters = (const ApiMember[]){
        {"WorldCFrame", get_world_frame, "CFrame", "Its pose in the world."},
        {"WorldPosition", get_world_view, "Vector3", "The position of its WorldCFrame."},
        {"WorldOrientation", get_world_view, "Vector3", "The rotation of its WorldCFrame, as Orientation has it."},
        {"Axis", get_axis, "Vector3", "The X axis of its CFrame."},
        {"SecondaryAxis", get_axis, "Vector3", "The Y axis of its CFrame."},
        {"WorldAxis", get_axis, "Vector3", "The X axis of its WorldCFrame."},
        {"WorldSecondaryAxis", get_axis, "Vector3", "The Y axis of its WorldCFrame."},
        {0}},
    .setters = (const ApiMember[]){
        {"WorldCFrame", set_world_frame, "CFrame", NULL},
        {"WorldPosition", set_world_view, "Vector3", NULL},
        {"WorldOrientation", set_world_view, "Vector3", NULL},
        {"Axis", set_axis, "Vector3", NULL},
        {"SecondaryAxis", set_axis, "Vector3", NULL},
        {"WorldAxis", set_axis, "Vector3", NULL},
        {"WorldSecondaryAxis", set_axis, "Vector3", NULL},
        {0}},
};

const ApiType api_particle_emitter = {
    .name = "ParticleEmitter",
    .getters = (const ApiMember[]){{"VelocitySpread", get_spread, "number", "An older way to set both angles of SpreadAngle."}, {0}},
    .setters = (const ApiMember[]){{"VelocitySpread", set_spread, "number", NULL}, {0}},
    .methods = (const ApiMember[]){
        {"Emit", l_emit, "(count: integer?)", "Sends out that many particles at once; 16 by default."},
        {"Clear", l_clear_particles, "()", "Removes its particles."},
        {0}},
};

const ApiType api_sparkles = {
    .name = "Sparkles",
    .getters = (const ApiMember[]){{"Color", get_sparkle_color, "Color3", "An older name for SparkleColor."}, {0}},
    .setters = (const ApiMember[]){{"Color", set_sparkle_color, "Color3", NULL}, {0}},
};

const ApiType api_trail = {
    .name = "Trail",
    .methods = (const ApiMember[]){{"Clear", l_clear_trail, "()", "Removes what it has left behind."}, {0}},
};
// clang-format on
