// Seat and VehicleSeat.
#include "api/api.h"
#include "play/driving.h"
#include "play/seats.h"
#include "process/options.h"

static int sit_on(lua_State *L, Instance *seat) {
  Instance *humanoid = api_check_instance(L, 2, CLASS_HUMANOID);
  Problem problem;
  if (script_side() == SIDE_PAGE || process_is_tool(process_current()))
    return luaL_error(L, "only the server can call Sit");
  return seats_sit(seat, humanoid, &problem) ? 0 : luaL_error(L, "%s", problem.message);
}

static int sit(lua_State *L) { return sit_on(L, api_self(L, CLASS_SEAT)); }
static int sit_to_drive(lua_State *L) { return sit_on(L, api_self(L, CLASS_VEHICLE_SEAT)); }

// A control has a fractional form and a whole one, and assigning either sets both.
static int set_control(lua_State *L, PropertyId fraction, PropertyId whole, bool is_whole) {
  Instance *seat = api_self(L, CLASS_VEHICLE_SEAT);
  api_write(L, seat, field_of(fraction), api_check_value(L, 3));
  int notch = driving_notch(api_read(seat, field_of(fraction)).number);
  if (is_whole) api_write(L, seat, field_of(fraction), value_number(notch));
  api_write(L, seat, field_of(whole), value_integer(notch));
  return 0;
}

static int set_throttle(lua_State *L) { return set_control(L, PROP_THROTTLE_FLOAT, PROP_THROTTLE, true); }
static int set_throttle_float(lua_State *L) { return set_control(L, PROP_THROTTLE_FLOAT, PROP_THROTTLE, false); }
static int set_steer(lua_State *L) { return set_control(L, PROP_STEER_FLOAT, PROP_STEER, true); }
static int set_steer_float(lua_State *L) { return set_control(L, PROP_STEER_FLOAT, PROP_STEER, false); }

// clang-format off
#define SIT_ROW(function) {"Sit", function, "(humanoid: Humanoid)", "Seats it here, unless someone sits here already. Only on the server."}

const ApiType api_seat = {.name = "Seat", .methods = (const ApiMember[]){SIT_ROW(sit), {0}}};

const ApiType api_vehicle_seat = {
    .name = "VehicleSeat",
    .methods = (const ApiMember[]){SIT_ROW(sit_to_drive), {0}},
    .setters = (const ApiMember[]){
        {"Throttle", set_throttle, "number", ""},
        {"ThrottleFloat", set_throttle_float, "number", ""},
        {"Steer", set_steer, "number", ""},
        {"SteerFloat", set_steer_float, "number", ""},
        {0}},
};
// clang-format on
