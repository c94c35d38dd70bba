return function(class: string, parent: Instance?, properties: { [string]: any }?)
	local instance = Instance.new(class)
	for name, value in properties or {} do
		instance[name] = value
	end
	instance.Parent = parent
	return instance
end
