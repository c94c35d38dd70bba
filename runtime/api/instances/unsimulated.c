// What scripts ask of Roblox's physics, answered for a world in which each part stands alone and none is simulated.
#include "api/api.h"
#include "play/shortfall.h"

#define PLASTIC_DENSITY 0.7

static int l_get_mass(lua_State *L) {
  Vec3 size = api_read(api_self(L, CLASS_BASE_PART), field_of(PROP_SIZE)).vector;
  return give_number(L, PLASTIC_DENSITY * size.x * size.y * size.z);
}

static int l_get_connected_parts(lua_State *L) {
  api_self(L, CLASS_BASE_PART);
  lua_newtable(L);
  lua_pushvalue(L, 1);
  lua_rawseti(L, -2, 1);
  return 1;
}

static int l_nothing(lua_State *L) {
  api_self(L, CLASS_PV_INSTANCE);
  return 0;
}

static int l_apply_impulse(lua_State *L) {
  shortfall_tell("ApplyImpulse", "Blockyard has no physics, so it moves nothing");
  return l_nothing(L);
}

static int l_set_desired_angle(lua_State *L) {
  api_write(L, api_self(L, CLASS_MOTOR), field_of(PROP_DESIRED_ANGLE), value_number(luaL_checknumber(L, 2)));
  return 0;
}

// clang-format off
const ApiType api_unsimulated_part = {
    "BasePart",
    .getters = (const ApiMember[]){{"Mass", l_get_mass, "number", "The same as GetMass."}, {0}},
    .methods = (const ApiMember[]){
        {"GetMass", l_get_mass, "(): number", "That of a plastic block of its Size."},
        {"GetConnectedParts", l_get_connected_parts, "(recursive: boolean?): BasePart[]", "Only the part itself: joints hold nothing."},
        {"ApplyImpulse", l_apply_impulse, "(impulse: Vector3)", "Does nothing."},
        {"SetNetworkOwner", l_nothing, "(player: Player?)", "Does nothing."},
        {"MakeJoints", l_nothing, "()", "Does nothing."},
        {0}},
};

const ApiType api_unsimulated_model = {
    "Model",
    .methods = (const ApiMember[]){{"MakeJoints", l_nothing, "()", "Does nothing."}, {0}},
};

const ApiType api_motor = {
    "Motor",
    .methods = (const ApiMember[]){{"SetDesiredAngle", l_set_desired_angle, "(angle: number)", "Sets DesiredAngle."}, {0}},
};
// clang-format on
